proofdeck_library(app_system
    SOURCES childprocess.cpp childprocess.h clock.h console.cpp console.h diskcache.cpp diskcache.h filesync.h
            folderwatcher.h freememory.h helpervariables.h latesttask.h lifetime.cpp lifetime.h priority.h
            signalname.h stopsignal.h systemprograms.cpp systemprograms.h systemuser.h task.h
            terminal.h threadpool.cpp threadpool.h translations.cpp translations.h
            linux/filesync.cpp linux/folderwatcher.cpp linux/freememory.cpp linux/priority.cpp linux/signalname.cpp
            linux/stopsignal.cpp linux/systemuser.cpp linux/terminal.cpp
    LINKS models_domain resources QCoro6::Core Qt6::Concurrent)

# Without Qt, so that it starts at once.
add_executable(proofdeck-helper linux/helper/enter.cpp linux/helper/guard.cpp linux/helper/helper.h
    linux/helper/main.cpp linux/helper/relay.cpp linux/helper/streams.cpp linux/helper/streams.h)
target_include_directories(proofdeck-helper PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(proofdeck-helper PROPERTIES AUTOMOC OFF)
add_dependencies(app_system proofdeck-helper)
file(RELATIVE_PATH helper_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/proofdeck)
target_compile_definitions(app_system PRIVATE PROOFDECK_HELPER_FOLDER="${helper_folder}")
