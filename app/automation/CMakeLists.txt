proofdeck_library(app_automation
    SOURCES agentdraft.cpp agentdraft.h takechanges.cpp takechanges.h
            knownsecrets.cpp knownsecrets.h offeredmodels.cpp offeredmodels.h pruneruns.cpp pruneruns.h
            sandboxing.cpp sandboxing.h agenttrial.cpp agenttrial.h briefing.cpp briefing.h
            forgetools.cpp forgetools.h liverun.cpp liverun.h poster.cpp poster.h
            proposingtools.cpp proposingtools.h publish.cpp publish.h pushchanges.cpp pushchanges.h
            runplan.cpp runplan.h runturn.cpp runturn.h workplace.cpp workplace.h
            watch/caps.cpp watch/caps.h watch/claim.cpp watch/claim.h
            watch/handleevent.cpp watch/handleevent.h watch/intake.cpp watch/intake.h watch/jobrun.cpp watch/jobrun.h
            watch/notice.cpp watch/notice.h watch/poll.cpp watch/poll.h watch/queue.cpp watch/queue.h
            watch/station.cpp watch/station.h watch/watcher.cpp watch/watcher.h
    LINKS app_agent app_review)
