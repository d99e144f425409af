proofdeck_library(models_rules
    SOURCES approval.cpp approval.h clearedtexts.cpp clearedtexts.h hostedit.cpp
            eventpayload.cpp eventpayload.h jsonfile.cpp jsonfile.h wakes.cpp wakes.h
            agentpresets.cpp agentpresets.h followup.cpp followup.h reply.cpp reply.h reviewinput.cpp reviewinput.h
            settingsedits.cpp settingsedits.h tooltext.cpp tooltext.h
            botrequest.cpp botrequest.h forecaster.cpp forecaster.h labelrules.cpp labelrules.h prose.cpp prose.h
            repoconfig.cpp repoconfig.h seed.cpp seed.h seedtext.cpp seedtext.h settings.cpp settings.h
            tools.cpp tools.h trigger.cpp trigger.h yamlfile.cpp yamlfile.h
            yamlsyntax.cpp yamlsyntax.h
    LINKS models_diff resources yaml-cpp)
