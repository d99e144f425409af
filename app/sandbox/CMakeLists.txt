proofdeck_library(app_sandbox
    SOURCES environment.cpp environment.h gateway.cpp gateway.h installation.cpp installation.h mounts.cpp mounts.h
            privatehome.cpp privatehome.h sandbox.cpp sandbox.h signin.cpp signin.h tunnel.cpp tunnel.h
    LINKS app_system Qt6::Network Qt6::Sql)
