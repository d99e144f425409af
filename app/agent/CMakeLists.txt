proofdeck_library(app_agent
    SOURCES acpmessages.cpp acpmessages.h acprunner.cpp acprunner.h agentrunner.cpp agentrunner.h commandrunner.cpp
            commandrunner.h jsonlines.cpp jsonlines.h jsonrpc.cpp jsonrpc.h logging.cpp logging.h mcp.cpp mcp.h
            streamjson.cpp streamjson.h toolserver.cpp toolserver.h
    LINKS app_sandbox models_diff Qt6::Network)
target_compile_definitions(app_agent PRIVATE PROOFDECK_VERSION="${PROJECT_VERSION}")
