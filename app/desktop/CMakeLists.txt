proofdeck_library(app_desktop WIDGETS
    SOURCES agentcontroller.cpp agentcontroller.h agentdesk.cpp agentdesk.h commentsender.cpp commentsender.h
            desktopnotifier.cpp desktopnotifier.h dormantpage.h draftkeeper.cpp draftkeeper.h filefetcher.cpp
            filefetcher.h homepage.cpp homepage.h labelcontroller.cpp labelcontroller.h linecommands.cpp
            linecommands.h mainwindow.cpp mainwindow.h openruns.cpp openruns.h outboxsender.cpp outboxsender.h
            page.cpp page.h patchpage.cpp patchpage.h preferences.cpp preferences.h progresskeeper.cpp
            progresskeeper.h queuekeeper.cpp queuekeeper.h queuepage.cpp queuepage.h runcontroller.cpp runcontroller.h
            scopecontroller.cpp scopecontroller.h signin.cpp signin.h singleinstance.cpp singleinstance.h
            socialkeeper.cpp socialkeeper.h submitcontroller.cpp submitcontroller.h threadcommands.cpp
            threadcommands.h topicdocument.h topicloader.cpp topicloader.h topicnews.cpp topicnews.h topicpage.cpp
            topicpage.h topicrefresher.cpp topicrefresher.h viewedkeeper.cpp viewedkeeper.h windowmenus.cpp
            windowmenus.h workspace.cpp workspace.h
    LINKS app_automation views_agent views_diff views_review)

add_executable(proofdeck main.cpp)
target_link_libraries(proofdeck PRIVATE app_desktop)
target_compile_definitions(proofdeck PRIVATE PROOFDECK_VERSION="${PROJECT_VERSION}")
