add_executable(proofdeck-cli
    authcommand.cpp command.cpp command.h commentcommand.cpp draftcommand.cpp main.cpp
    reviewcommand.cpp showcommand.cpp snapshotjson.cpp snapshotjson.h
    labelscommand.cpp runcommand.cpp runoutput.cpp runoutput.h runscommand.cpp seedcommand.cpp
    queuecommand.cpp watchcommand.cpp triggerscommand.cpp inboxcommand.cpp
    allowcommand.cpp outboxcommand.cpp help.cpp help.h symbolcommand.cpp taskoptions.cpp taskoptions.h
    askcommand.cpp target.cpp target.h applycommand.cpp checkscommand.cpp editcommand.cpp mergecommand.cpp
    showfacts.cpp showfacts.h)
target_link_libraries(proofdeck-cli PRIVATE app_automation app_source)
target_compile_definitions(proofdeck-cli PRIVATE PROOFDECK_VERSION="${PROJECT_VERSION}")
target_precompile_headers(proofdeck-cli REUSE_FROM precompiled_core)
# CMake compiles a program with -fPIE, and GCC would then pass over a header that was precompiled for the libraries.
target_compile_options(proofdeck-cli PRIVATE -fPIC)
