proofdeck_library(models_rules
    SOURCES botrequest.cpp botrequest.h forecaster.cpp forecaster.h labelrules.cpp labelrules.h prose.cpp prose.h
            repoconfig.cpp repoconfig.h seed.cpp seed.h seedtext.cpp seedtext.h settings.cpp settings.h
            tools.cpp tools.h trigger.cpp trigger.h yamlfile.cpp yamlfile.h
    LINKS models_diff resources yaml-cpp)
