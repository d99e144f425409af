proofdeck_library(views_review WIDGETS
    SOURCES changeview.cpp changeview.h checklistcard.cpp checklistcard.h checklistview.cpp checklistview.h
            mergedialog.cpp mergedialog.h suggestionsdialog.cpp suggestionsdialog.h
            commitlist.cpp commitlist.h conversationcards.cpp conversationcards.h conversationview.cpp
            conversationview.h descriptioncard.cpp descriptioncard.h labelpicker.cpp labelpicker.h submitdialog.cpp
            submitdialog.h topicheader.cpp topicheader.h
    LINKS models_items views_discussion)
