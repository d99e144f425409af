proofdeck_library(app_sandbox
    SOURCES agentsecrets.cpp agentsecrets.h bubblewrap.cpp bubblewrap.h environment.cpp environment.h gateway.cpp
            gateway.h installation.cpp installation.h listedpaths.cpp listedpaths.h logging.cpp logging.h mounts.cpp
            mounts.h privatehome.cpp privatehome.h sandbox.cpp sandbox.h signin.cpp signin.h tunnel.cpp tunnel.h
    LINKS app_system Qt6::Network Qt6::Sql)
