proofdeck_library(app_forge
    SOURCES forge.cpp forge.h forgejson.cpp forgejson.h gitea/giteaaccess.cpp gitea/giteaaccess.h
            gitea/giteadiscussion.cpp gitea/giteadiscussion.h gitea/giteaforge.cpp gitea/giteaforge.h
            gitea/giteajson.cpp gitea/giteajson.h gitea/giteathreads.cpp gitea/giteathreads.h gitea/giteatimeline.cpp
            gitea/giteatimeline.h github/githubaccess.cpp github/githubaccess.h github/githubapp.cpp
            github/githubapp.h github/githubdiff.cpp github/githubdiff.h github/githubdiscussion.cpp
            github/githubdiscussion.h github/githubforge.cpp github/githubforge.h github/githubgraph.cpp
            github/githubgraph.h github/githubjson.cpp github/githubjson.h github/githubpictures.cpp
            github/githubpictures.h httpclient.cpp httpclient.h httperrors.cpp httperrors.h network.cpp network.h
            rategate.cpp rategate.h restapi.cpp restapi.h restforge.cpp restforge.h serverprofile.cpp serverprofile.h
    LINKS app_git Qt6::Network OpenSSL::Crypto)
target_compile_definitions(app_forge PRIVATE PROOFDECK_VERSION="${PROJECT_VERSION}")
