proofdeck_library(views_agent WIDGETS
    SOURCES agentpanel.cpp agentpanel.h approvalpane.cpp approvalpane.h automationdialog.cpp automationdialog.h
            proposalcard.cpp proposalcard.h queuepane.cpp queuepane.h refusalbanner.cpp refusalbanner.h runpanel.cpp
            runpanel.h seedview.cpp seedview.h transcriptview.cpp transcriptview.h
            threadrow.cpp threadrow.h
    LINKS views_diff views_review)
