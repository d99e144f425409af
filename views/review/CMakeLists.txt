proofdeck_library(views_review WIDGETS
    SOURCES preferencesdialog.cpp preferencesdialog.h
            automationdialog.cpp automationdialog.h labelpicker.cpp labelpicker.h
            commitlist.cpp commitlist.h conversationcards.cpp conversationcards.h conversationview.cpp
            conversationview.h keysdialog.cpp keysdialog.h signindialog.cpp signindialog.h startpage.cpp startpage.h
            statechips.cpp statechips.h submitdialog.cpp submitdialog.h topicheader.cpp topicheader.h inboxlist.h inboxlist.cpp
    LINKS models_items views_common)
