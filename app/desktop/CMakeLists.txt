proofdeck_library(app_desktop WIDGETS
    SOURCES page.cpp page.h workspace.cpp workspace.h
            agent/agentcontroller.cpp agent/agentcontroller.h agent/agentpart.cpp agent/agentpart.h agent/openruns.cpp
            agent/openruns.h agent/programchoice.cpp agent/programchoice.h agent/queuebutton.cpp agent/queuebutton.h
            agent/queuemonitor.cpp agent/queuemonitor.h agent/queuepage.cpp agent/queuepage.h agent/runcontroller.cpp
            agent/runcontroller.h agent/runsidebar.cpp agent/runsidebar.h agent/seedcontroller.cpp
            agent/seedcontroller.h
            ask/askpart.cpp ask/askpart.h ask/questioncontroller.cpp ask/questioncontroller.h ask/seeddialog.cpp
            ask/seeddialog.h
            checklist/checklistpart.cpp checklist/checklistpart.h checklist/opinionqueue.cpp checklist/opinionqueue.h
            checks/checkreports.cpp checks/checkreports.h checks/checkspart.cpp checks/checkspart.h
            land/editcommands.cpp land/editcommands.h land/landingpart.cpp land/landingpart.h land/mergecontroller.cpp
            land/mergecontroller.h land/mergewaiter.cpp land/mergewaiter.h
            code/clonecontroller.cpp code/clonecontroller.h code/codebrowser.cpp code/codebrowser.h code/codepart.cpp
            code/codepart.h code/formattingcontroller.cpp code/formattingcontroller.h code/listingcomments.cpp
            code/listingcomments.h code/symbolcommands.cpp code/symbolcommands.h
            local/checkoutpart.cpp local/checkoutpart.h local/handoffpart.cpp local/handoffpart.h local/roundpart.cpp
            local/roundpart.h
            review/draftcontroller.cpp review/draftcontroller.h review/draftingpart.cpp review/draftingpart.h
            review/draftmover.cpp review/draftmover.h review/filefetcher.cpp review/filefetcher.h review/jumphistory.cpp
            review/jumphistory.h review/linecommands.cpp review/linecommands.h review/ordercontroller.cpp
            review/ordercontroller.h review/pagepart.h review/placepart.cpp review/placepart.h
            review/progresscontroller.cpp review/progresscontroller.h review/reviewdocument.cpp review/reviewdocument.h
            review/reviewloader.cpp review/reviewloader.h review/reviewpage.cpp review/reviewpage.h
            review/scopecontroller.cpp review/scopecontroller.h review/viewedcontroller.cpp review/viewedcontroller.h
            shell/desktopnotifier.cpp shell/desktopnotifier.h shell/dormantpage.h shell/homepage.cpp shell/homepage.h
            shell/launchoptions.cpp shell/launchoptions.h shell/mainwindow.cpp shell/mainwindow.h shell/pagetabs.cpp
            shell/pagetabs.h shell/preferences.cpp
            shell/preferences.h shell/reviewpages.cpp shell/reviewpages.h shell/reviewwaiter.cpp shell/reviewwaiter.h
            shell/signin.cpp shell/signin.h shell/singleinstance.cpp shell/singleinstance.h shell/windowmenus.cpp
            shell/windowmenus.h
            topic/bannercontroller.cpp topic/bannercontroller.h topic/commentsender.cpp topic/commentsender.h
            topic/imagefetcher.cpp topic/imagefetcher.h topic/labelcontroller.cpp topic/labelcontroller.h
            topic/mentionfetcher.cpp topic/mentionfetcher.h topic/outboxsender.cpp topic/outboxsender.h
            topic/permalinkcommand.cpp topic/permalinkcommand.h topic/reactioncontroller.cpp topic/reactioncontroller.h
            topic/submitcontroller.cpp topic/submitcontroller.h topic/threadcommands.cpp topic/threadcommands.h
            topic/topicpart.cpp topic/topicpart.h topic/topicrefresher.cpp topic/topicrefresher.h
    LINKS app_automation app_source views_agent views_checks views_code views_diff views_review views_shell)

add_executable(proofdeck main.cpp)
target_link_libraries(proofdeck PRIVATE app_desktop)
target_compile_definitions(proofdeck PRIVATE PROOFDECK_VERSION="${PROJECT_VERSION}")
