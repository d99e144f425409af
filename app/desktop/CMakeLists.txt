proofdeck_library(app_desktop WIDGETS
    SOURCES page.cpp page.h workspace.cpp workspace.h
            agent/agentcontroller.cpp agent/agentcontroller.h agent/openruns.cpp agent/openruns.h agent/queuemonitor.cpp
            agent/queuemonitor.h agent/queuepage.cpp agent/queuepage.h agent/runcontroller.cpp agent/runcontroller.h
            agent/seedcontroller.cpp agent/seedcontroller.h
            discussion/commentsender.cpp discussion/commentsender.h discussion/draftcontroller.cpp
            discussion/draftcontroller.h discussion/labelcontroller.cpp discussion/labelcontroller.h
            discussion/reactioncontroller.cpp discussion/reactioncontroller.h discussion/threadcommands.cpp
            discussion/threadcommands.h
            review/bannercontroller.cpp review/bannercontroller.h review/filefetcher.cpp review/filefetcher.h
            review/linecommands.cpp review/linecommands.h review/outboxsender.cpp review/outboxsender.h
            review/patchpage.cpp review/patchpage.h review/progresscontroller.cpp review/progresscontroller.h
            review/scopecontroller.cpp review/scopecontroller.h review/submitcontroller.cpp review/submitcontroller.h
            review/topicdocument.h review/topicloader.cpp review/topicloader.h review/topicpage.cpp review/topicpage.h
            review/topicrefresher.cpp review/topicrefresher.h review/viewedcontroller.cpp review/viewedcontroller.h
            shell/desktopnotifier.cpp shell/desktopnotifier.h shell/dormantpage.h shell/homepage.cpp shell/homepage.h
            shell/mainwindow.cpp shell/mainwindow.h shell/preferences.cpp shell/preferences.h shell/signin.cpp
            shell/signin.h shell/singleinstance.cpp shell/singleinstance.h shell/windowmenus.cpp shell/windowmenus.h
    LINKS app_automation views_agent views_diff views_review views_shell)

add_executable(proofdeck main.cpp)
target_link_libraries(proofdeck PRIVATE app_desktop)
target_compile_definitions(proofdeck PRIVATE PROOFDECK_VERSION="${PROJECT_VERSION}")
