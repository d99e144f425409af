proofdeck_library(models_rules
    SOURCES agentpresets.cpp agentpresets.h approval.cpp approval.h botrequest.cpp botrequest.h clearedtexts.cpp
            clearedtexts.h eventpayload.cpp eventpayload.h followup.cpp followup.h forecaster.cpp forecaster.h
            hostedit.cpp jsonfile.cpp jsonfile.h labelrules.cpp labelrules.h privateseed.cpp privateseed.h prose.cpp
            prose.h reply.cpp reply.h repoconfig.cpp repoconfig.h reviewinput.cpp reviewinput.h roundtext.cpp
            roundtext.h seed.cpp seed.h seedtext.cpp seedtext.h settings.cpp settings.h settingsedits.cpp
            settingsedits.h tools.cpp tools.h tooltext.cpp tooltext.h trigger.cpp trigger.h wakes.cpp wakes.h
            yamlfile.cpp yamlfile.h yamlsyntax.cpp yamlsyntax.h
            agentwork.cpp agentwork.h commitmessage.cpp commitmessage.h preparecommands.cpp preparecommands.h
            seedchecks.cpp seedchecks.h seeddiff.cpp seedthreads.cpp seedthreads.h threadanswers.cpp threadanswers.h
            watchdog.cpp watchdog.h
    LINKS models_code resources yaml-cpp)
