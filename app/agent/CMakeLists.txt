proofdeck_library(app_agent
    SOURCES acprunner.cpp acprunner.h agentrunner.cpp agentrunner.h commandrunner.cpp commandrunner.h
            jsonlines.cpp jsonlines.h jsonrpc.cpp jsonrpc.h streamjson.cpp streamjson.h toolserver.cpp toolserver.h
    LINKS app_system Qt6::Network)
target_compile_definitions(app_agent PRIVATE PROOFDECK_VERSION="${PROJECT_VERSION}")
