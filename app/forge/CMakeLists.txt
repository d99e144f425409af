proofdeck_library(app_forge
    SOURCES forge.cpp forge.h httpclient.cpp httpclient.h httperrors.cpp httperrors.h network.h
            gitea/giteaaccess.cpp gitea/giteaaccess.h gitea/giteaapi.cpp gitea/giteaapi.h
            gitea/giteadiscussion.cpp gitea/giteadiscussion.h gitea/giteaforge.cpp gitea/giteaforge.h
            gitea/giteajson.cpp gitea/giteajson.h
    LINKS app_system Qt6::Network)
target_compile_definitions(app_forge PRIVATE PROOFDECK_VERSION="${PROJECT_VERSION}")
