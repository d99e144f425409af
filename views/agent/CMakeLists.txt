proofdeck_library(views_agent WIDGETS
    SOURCES agentpanel.cpp agentpanel.h seedview.cpp seedview.h
    LINKS models_items views_common)
