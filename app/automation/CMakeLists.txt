proofdeck_library(app_automation
    SOURCES agentdraft.cpp agentdraft.h takechanges.cpp takechanges.h
            agentenvironment.cpp agentenvironment.h agenttrial.cpp agenttrial.h briefing.cpp briefing.h
            forgetools.cpp forgetools.h liverun.cpp liverun.h poster.cpp poster.h
            proposingtools.cpp proposingtools.h publish.cpp publish.h pushchanges.cpp pushchanges.h
            runplan.cpp runplan.h runturn.cpp runturn.h settingsfile.cpp settingsfile.h workplace.cpp workplace.h
    LINKS app_agent app_review)
