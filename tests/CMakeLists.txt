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

# One program holds many test classes, which keeps the build short. CTest runs each tst_NAME.cpp as `PROGRAM NAME`.
function(proofdeck_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
    add_executable(${program} ${arg_SOURCES})
    target_link_libraries(${program} PRIVATE test_support ${arg_LINKS})
    target_precompile_headers(${program} PRIVATE <QtTest>)
    foreach(source IN LISTS arg_SOURCES)
        if(source MATCHES "^(.*)/tst_(.*)\\.cpp$")
            add_test(NAME ${CMAKE_MATCH_1}/${CMAKE_MATCH_2} COMMAND ${program} ${CMAKE_MATCH_2})
            # Only to end a hang. Qt's own five minutes cover all rows of a function, which a busy machine can pass.
            set_tests_properties(${CMAKE_MATCH_1}/${CMAKE_MATCH_2} PROPERTIES
                TIMEOUT 3600 ENVIRONMENT QTEST_FUNCTION_TIMEOUT=1200000)
        endif()
    endforeach()
endfunction()

proofdeck_tests(test_core
    SOURCES support/coremain.cpp support/reviewer.h
            models/domain/tst_target.cpp
            models/diff/tst_commonruns.cpp models/diff/tst_context.cpp models/diff/tst_diffparser.cpp
            models/diff/tst_linemapping.cpp models/rules/tst_savedfiles.cpp
            models/diff/tst_placement.cpp models/diff/tst_readingaids.cpp app/system/tst_diskcache.cpp
            models/rules/tst_labelrules.cpp models/rules/tst_reply.cpp
            models/rules/tst_seed.cpp models/rules/tst_triggers.cpp
            models/items/tst_diffrows.cpp models/items/tst_listmodels.cpp
            app/store/tst_store.cpp app/forge/tst_contract.cpp app/forge/tst_giteaforge.cpp
            app/forge/tst_github.cpp
            app/review/tst_anchors.cpp app/review/tst_delivery.cpp app/cli/tst_cli.cpp
            app/automation/tst_publishing.cpp app/automation/tst_realagents.cpp app/automation/tst_runners.cpp
            app/automation/tst_service.cpp app/automation/tst_watching.cpp
            models/diff/tst_encodings.cpp models/diff/tst_lookalikes.cpp models/diff/tst_replies.cpp
            models/diff/tst_viewedmark.cpp models/domain/tst_storedrecords.cpp
            app/cli/tst_typedsettings.cpp app/git/tst_objectformats.cpp app/review/tst_patchfiles.cpp
            app/automation/tst_bounds.cpp app/automation/tst_leaving.cpp app/sandbox/tst_gateway.cpp
            app/sandbox/tst_signin.cpp
            models/domain/tst_secrets.cpp models/rules/tst_sandboxsettings.cpp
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

proofdeck_tests(test_window
    SOURCES support/windowmain.cpp support/driver.cpp support/driver.h
            views/markdown/tst_markdown.cpp views/widgets/tst_widgets.cpp views/diff/tst_diffview.cpp
            app/desktop/tst_opening.cpp app/desktop/tst_submitting.cpp app/desktop/tst_writing.cpp
            app/desktop/tst_agentrules.cpp app/desktop/tst_queue.cpp app/desktop/tst_running.cpp
            app/desktop/tst_inbox.cpp app/desktop/tst_keepingplace.cpp app/desktop/tst_reading.cpp
            app/desktop/tst_secondlook.cpp app/desktop/tst_access.cpp app/desktop/tst_launching.cpp
            app/desktop/tst_basechange.cpp app/desktop/tst_outbox.cpp app/desktop/tst_viewed.cpp
            fuzz/tst_parsers.cpp
    LINKS app_desktop parser_properties)
add_dependencies(test_window proofdeck proofdeck-cli)

foreach(name accounts faults install sandbox servers storage translation trust unattended)
    add_test(NAME blackbox/${name} COMMAND ${Python3_EXECUTABLE} -B -m unittest blackbox.test_${name}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(blackbox/${name} PROPERTIES TIMEOUT 3600 ENVIRONMENT
        "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support;PROOFDECK_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endforeach()

set_property(TEST blackbox/install APPEND PROPERTY ENVIRONMENT PROOFDECK_BUILD=${PROJECT_BINARY_DIR})

# The longest start first, so that none is left to run alone at the end.
set_tests_properties(blackbox/faults app/forge/contract PROPERTIES COST 1000)

add_executable(bench_window benchmarks/window.cpp)
target_link_libraries(bench_window PRIVATE app_desktop Qt6::Test)
add_executable(bench_empty benchmarks/emptywindow.cpp)
target_link_libraries(bench_empty PRIVATE Qt6::Widgets)

foreach(script layering test_layering support/forgefixture/test_protocol support/forgefixture/test_standins)
    add_test(NAME ${script} COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script}.py)
endforeach()
