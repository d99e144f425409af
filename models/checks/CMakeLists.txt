proofdeck_library(models_checks
    SOURCES findingreader.cpp findingreader.h joblog.cpp joblog.h logfolds.cpp logfolds.h logline.cpp logline.h
            runnerpaths.cpp runnerpaths.h
    LINKS models_domain)
