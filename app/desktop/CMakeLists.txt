proofdeck_library(app_desktop WIDGETS
    SOURCES agentdesk.cpp agentdesk.h openruns.cpp openruns.h preferences.cpp preferences.h
            desktopnotifier.cpp desktopnotifier.h queuekeeper.cpp queuekeeper.h queuepage.cpp queuepage.h
            runcontroller.cpp runcontroller.h
            agentcontroller.cpp agentcontroller.h labelcontroller.cpp labelcontroller.h
            commentsender.cpp commentsender.h draftkeeper.cpp draftkeeper.h filefetcher.cpp filefetcher.h
            homepage.cpp homepage.h mainwindow.cpp mainwindow.h page.cpp page.h patchpage.cpp patchpage.h
            signin.cpp signin.h submitcontroller.cpp submitcontroller.h topicdocument.h topicloader.cpp topicloader.h
            topicpage.cpp topicpage.h windowmenus.cpp windowmenus.h workspace.cpp workspace.h topicrefresher.h topicrefresher.cpp progresskeeper.h progresskeeper.cpp scopecontroller.h scopecontroller.cpp linecommands.h linecommands.cpp socialkeeper.h socialkeeper.cpp topicnews.h topicnews.cpp threadcommands.h threadcommands.cpp dormantpage.h singleinstance.h singleinstance.cpp
    LINKS app_automation views_agent views_diff views_review)

add_executable(proofdeck main.cpp)
target_link_libraries(proofdeck PRIVATE app_desktop)
target_compile_definitions(proofdeck PRIVATE PROOFDECK_VERSION="${PROJECT_VERSION}")
