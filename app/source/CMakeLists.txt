proofdeck_library(app_source
    SOURCES changesource.cpp changesource.h checkoutsource.cpp checkoutsource.h patchsource.cpp patchsource.h
            topicsource.cpp topicsource.h
    LINKS app_review)
