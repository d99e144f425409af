proofdeck_library(app_automation
    SOURCES rulecontext.cpp rulecontext.h
            publish/agentdraft.cpp publish/agentdraft.h publish/applychanges.cpp publish/applychanges.h
            publish/postingaccount.cpp publish/postingaccount.h publish/publish.cpp publish/publish.h
            publish/publishaction.h publish/publishissue.cpp publish/publishlabel.cpp publish/publishpost.cpp
            publish/pushchanges.cpp publish/pushchanges.h
            run/agentsession.cpp run/agentsession.h run/agenttrial.cpp run/agenttrial.h run/asking.cpp run/asking.h
            run/checkoutcopy.cpp run/checkoutcopy.h run/createrun.cpp run/createrun.h run/followupturn.cpp
            run/followupturn.h run/knownsecrets.cpp run/knownsecrets.h run/liverun.cpp run/liverun.h
            run/offeredmodels.cpp run/offeredmodels.h run/pruneruns.cpp run/pruneruns.h run/runplan.cpp run/runplan.h
            run/runturn.cpp run/runturn.h run/sandboxing.cpp run/sandboxing.h run/takechanges.cpp run/takechanges.h
            run/turnfolder.cpp run/turnfolder.h run/turnrecovery.cpp run/turnrecovery.h
            tools/forgetools.cpp tools/forgetools.h tools/proposingtools.cpp tools/proposingtools.h
            watch/caps.cpp watch/caps.h watch/claim.cpp watch/claim.h watch/handleevent.cpp watch/handleevent.h
            watch/intake.cpp watch/intake.h watch/jobattempt.cpp watch/jobattempt.h watch/jobrun.cpp watch/jobrun.h
            watch/logging.cpp watch/logging.h watch/notice.cpp watch/notice.h watch/poll.cpp watch/poll.h
            watch/queue.cpp watch/queue.h watch/unattendedplan.cpp watch/unattendedplan.h watch/watchcontext.cpp
            watch/watchcontext.h watch/watcher.cpp watch/watcher.h
            taskfacts.cpp taskfacts.h publish/issuework.cpp publish/issuework.h publish/publishpull.cpp run/prepare.cpp
            run/prepare.h run/turnproposals.cpp run/turnproposals.h tools/logtool.cpp tools/logtool.h
            watch/checkjobs.cpp watch/checkjobs.h
    LINKS app_agent app_review)
