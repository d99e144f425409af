proofdeck_library(views_shell WIDGETS
    SOURCES inboxlist.cpp inboxlist.h keysdialog.cpp keysdialog.h preferencesdialog.cpp preferencesdialog.h
            readingform.cpp readingform.h signindialog.cpp signindialog.h startpage.cpp startpage.h
    LINKS models_items views_widgets)
