proofdeck_library(views_review WIDGETS
    SOURCES automationdialog.cpp automationdialog.h commitlist.cpp commitlist.h
            conversationcards.cpp conversationcards.h conversationview.cpp conversationview.h inboxlist.cpp inboxlist.h
            keysdialog.cpp keysdialog.h labelpicker.cpp labelpicker.h preferencesdialog.cpp preferencesdialog.h
            signindialog.cpp signindialog.h startpage.cpp startpage.h statechips.cpp statechips.h
            submitdialog.cpp submitdialog.h topicheader.cpp topicheader.h
    LINKS models_items views_common)
