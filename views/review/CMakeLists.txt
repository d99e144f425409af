proofdeck_library(views_review WIDGETS
    SOURCES commitlist.cpp commitlist.h conversationcards.cpp conversationcards.h conversationview.cpp
            conversationview.h descriptioncard.cpp descriptioncard.h labelpicker.cpp labelpicker.h submitdialog.cpp
            submitdialog.h topicheader.cpp topicheader.h
    LINKS models_items views_discussion)
