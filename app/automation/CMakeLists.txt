proofdeck_library(app_automation SOURCES briefing.cpp briefing.h LINKS app_review)
