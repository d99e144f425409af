proofdeck_library(app_review
    SOURCES accounts.cpp accounts.h cachecodec.cpp cachecodec.h comments.cpp comments.h compare.cpp compare.h
            compose.cpp compose.h delivery.cpp delivery.h deliverylookup.cpp deliverylookup.h deliverymatch.cpp
            deliverymatch.h diffload.cpp diffload.h forgetaccount.cpp forgetaccount.h inboxload.cpp inboxload.h
            inputfile.cpp inputfile.h leftovers.cpp leftovers.h open.cpp open.h otherlogins.cpp otherlogins.h
            outbox.cpp outbox.h ownership.cpp ownership.h place.cpp place.h relabel.cpp relabel.h seenversions.cpp
            seenversions.h services.cpp services.h settingsfile.cpp settingsfile.h snapshotload.cpp snapshotload.h
            submit.cpp submit.h topiccache.cpp topiccache.h withdrawal.cpp withdrawal.h
    LINKS app_forge app_store models_rules Qt6::Concurrent)
