proofdeck_library(app_review
    SOURCES accounts.cpp accounts.h comments.cpp comments.h compose.cpp compose.h delivery.cpp delivery.h
            deliverylookup.cpp deliverylookup.h
            deliverymatch.cpp deliverymatch.h open.cpp open.h place.cpp place.h services.cpp services.h
            otherlogins.cpp otherlogins.h relabel.cpp relabel.h settingsfile.cpp settingsfile.h submit.cpp submit.h cachecodec.h cachecodec.cpp topiccache.h topiccache.cpp compare.h compare.cpp inboxload.h inboxload.cpp diffload.h diffload.cpp
    LINKS app_forge app_store models_rules Qt6::Concurrent)
