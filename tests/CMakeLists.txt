find_package(Qt6 REQUIRED COMPONENTS Test)

# Tests may write plain string literals.
set_directory_properties(PROPERTIES COMPILE_DEFINITIONS "")

add_library(test_support STATIC
    support/agenthome.cpp support/agenthome.h support/clirun.cpp support/clirun.h
    support/fixtureprocess.cpp support/fixtureprocess.h support/manualclock.h
    support/watchedrepo.cpp support/watchedrepo.h
    support/gitea.cpp support/gitea.h support/gitrepo.cpp support/gitrepo.h support/testing.cpp support/testing.h)
target_link_libraries(test_support PUBLIC app_automation Qt6::Test)
target_compile_definitions(test_support PRIVATE
    PYTHON="${Python3_EXECUTABLE}" SUPPORT_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/support")

if(PROOFDECK_SANITIZE)
    target_sources(proofdeck-helper PRIVATE support/noleakcheck.cpp)
endif()

# proofdeck_test(NAME quick|server COMMAND...). A quick test finds no server, so one with the wrong label fails.
function(proofdeck_test name label)
    add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    # The time limits only end a hang. Qt's own five minutes cover all rows of a function, which a busy machine can pass.
    set(environment QTEST_FUNCTION_TIMEOUT=1200000 PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support
        PROOFDECK_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} PROOFDECK_BUILD=${PROJECT_BINARY_DIR})
    if(label STREQUAL quick)
        list(APPEND environment GITEA_BIN=/nonexistent)
    else()
        # With several servers on a few cores, Go's idle threads and its collector only cost time.
        list(APPEND environment GOGC=400 GOMAXPROCS=1)
    endif()
    set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 3600 ENVIRONMENT "${environment}")
endfunction()

# One program holds many test classes, which keeps the build short. CTest runs each tst_NAME.cpp as `PROGRAM NAME`.
# The classes under SERVER start a server, and those under QUICK do not.
function(proofdeck_test_program program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;QUICK;SERVER;LINKS")
    add_executable(${program} ${arg_SOURCES} ${arg_QUICK} ${arg_SERVER})
    target_link_libraries(${program} PRIVATE test_support ${arg_LINKS})
    target_precompile_headers(${program} PRIVATE <QtTest>)
    foreach(label quick server)
        string(TOUPPER ${label} keyword)
        foreach(source IN LISTS arg_${keyword})
            string(REGEX MATCH "^(.*)/tst_(.*)\\.cpp$" match ${source})
            proofdeck_test(${CMAKE_MATCH_1}/${CMAKE_MATCH_2} ${label} ${program} ${CMAKE_MATCH_2})
        endforeach()
    endforeach()
endfunction()

proofdeck_test_program(test_core
    SOURCES support/coremain.cpp support/reviewer.h
    QUICK app/cli/tst_typedsettings.cpp app/code/tst_codesearch.cpp app/git/tst_filestore.cpp
          app/git/tst_objectformats.cpp app/review/tst_checkouts.cpp models/diff/tst_beyondhunks.cpp
          app/review/tst_patchfiles.cpp app/sandbox/tst_gateway.cpp app/sandbox/tst_signin.cpp app/store/tst_store.cpp
          app/system/tst_diskcache.cpp app/system/tst_threadpool.cpp
          models/diff/tst_commonruns.cpp models/diff/tst_context.cpp
          models/diff/tst_diffparser.cpp models/diff/tst_encodings.cpp models/diff/tst_linemapping.cpp
          models/diff/tst_lookalikes.cpp models/diff/tst_placement.cpp models/diff/tst_readingaids.cpp
          models/diff/tst_replies.cpp models/diff/tst_viewedmark.cpp models/domain/tst_secrets.cpp
          models/domain/tst_storedrecords.cpp models/domain/tst_target.cpp models/items/tst_diffrows.cpp
          models/items/tst_listmodels.cpp models/rules/tst_labelrules.cpp models/rules/tst_reply.cpp
          models/rules/tst_sandboxsettings.cpp models/rules/tst_savedfiles.cpp models/rules/tst_seed.cpp
          models/rules/tst_triggers.cpp models/checks/tst_joblogs.cpp models/diff/tst_authorchanges.cpp
          models/domain/tst_stacks.cpp models/rules/tst_agentwork.cpp
    SERVER app/automation/tst_bounds.cpp app/automation/tst_leaving.cpp app/automation/tst_publishing.cpp
           app/automation/tst_realagents.cpp app/automation/tst_runners.cpp app/automation/tst_service.cpp
           app/automation/tst_watching.cpp app/cli/tst_cli.cpp app/forge/tst_contract.cpp app/forge/tst_giteaforge.cpp
           app/forge/tst_github.cpp app/forge/tst_landing.cpp app/review/tst_anchors.cpp app/review/tst_delivery.cpp
           app/automation/tst_implementing.cpp app/automation/tst_story.cpp
    LINKS models_items)
add_dependencies(test_core proofdeck-cli)

add_library(parser_properties STATIC fuzz/properties.cpp fuzz/properties.h)
target_link_libraries(parser_properties PUBLIC app_agent models_rules views_markdown)
# Only a build for fuzzing has the `main` that would make it a program.
if(PROOFDECK_FUZZ)
    add_executable(fuzzer fuzz/fuzzer.cpp)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
    add_library(fuzzer OBJECT fuzz/fuzzer.cpp)
endif()
target_link_libraries(fuzzer PRIVATE parser_properties)

proofdeck_test_program(test_window
    SOURCES support/windowmain.cpp support/driver.cpp support/driver.h
    QUICK fuzz/tst_parsers.cpp views/diff/tst_diffview.cpp views/markdown/tst_markdown.cpp views/widgets/tst_widgets.cpp
          app/desktop/tst_localreview.cpp views/discussion/tst_longthreads.cpp
    SERVER app/desktop/tst_access.cpp app/desktop/tst_agentrules.cpp app/desktop/tst_basechange.cpp
           app/desktop/tst_inbox.cpp app/desktop/tst_keepingplace.cpp app/desktop/tst_launching.cpp
           app/desktop/tst_opening.cpp app/desktop/tst_outbox.cpp app/desktop/tst_queue.cpp app/desktop/tst_reading.cpp
           app/desktop/tst_running.cpp app/desktop/tst_secondlook.cpp app/desktop/tst_submitting.cpp
           app/desktop/tst_navigating.cpp app/desktop/tst_viewed.cpp app/desktop/tst_writing.cpp app/desktop/tst_asking.cpp
           app/desktop/tst_finishing.cpp app/desktop/tst_delegating.cpp app/desktop/tst_fetchingahead.cpp
    LINKS app_desktop parser_properties)
add_dependencies(test_window proofdeck proofdeck-cli)

set(python ${Python3_EXECUTABLE} -B)
proofdeck_test(blackbox/translation quick ${python} -m unittest blackbox.test_translation)
foreach(name accounts faults install sandbox servers storage trust unattended workflows)
    proofdeck_test(blackbox/${name} server ${python} -m unittest blackbox.test_${name})
endforeach()
foreach(script layering test_layering awaits test_awaits)
    proofdeck_test(${script} quick ${python} ${script}.py)
endforeach()
foreach(script support/forgefixture/test_protocol support/forgefixture/test_standins)
    proofdeck_test(${script} server ${python} ${script}.py)
endforeach()

# The longest start first, so that none is left to run alone at the end.
set_tests_properties(blackbox/faults app/forge/contract app/forge/landing PROPERTIES COST 1000)
set_tests_properties(app/automation/watching app/automation/realagents app/automation/story app/automation/implementing
    PROPERTIES COST 500)

add_executable(bench_window benchmarks/window.cpp)
target_link_libraries(bench_window PRIVATE app_desktop Qt6::Test)
add_executable(bench_empty benchmarks/emptywindow.cpp)
target_link_libraries(bench_empty PRIVATE Qt6::Widgets)
