proofdeck_library(views_code WIDGETS
    SOURCES codepane.cpp codepane.h commitcard.cpp commitcard.h resultlist.cpp resultlist.h
    LINKS views_diff)
