proofdeck_library(app_review
    SOURCES inputfile.cpp inputfile.h place.cpp place.h resolvetarget.cpp resolvetarget.h services.cpp services.h
            settingsfile.cpp settingsfile.h
            account/accounts.cpp account/accounts.h account/forgetaccount.cpp account/forgetaccount.h
            account/otherlogins.cpp account/otherlogins.h account/ownership.cpp account/ownership.h
            checks/checkreport.cpp checks/checkreport.h checks/logfile.cpp checks/logfile.h
            checks/testedmerge.cpp checks/testedmerge.h
            land/aftermerge.cpp land/aftermerge.h land/applysuggestions.cpp land/applysuggestions.h land/editpull.cpp
            land/editpull.h land/landingload.cpp land/landingload.h land/merge.cpp land/merge.h
            load/diffpreview.cpp load/diffpreview.h load/fetchahead.cpp load/fetchahead.h load/threadchanges.cpp
            load/threadchanges.h
            load/cachecodec.cpp load/cachecodec.h load/compare.cpp load/compare.h load/diffload.cpp load/diffload.h
            load/forgereader.cpp load/forgereader.h load/inboxload.cpp load/inboxload.h load/open.cpp load/open.h
            load/readingclone.cpp load/readingclone.h load/seenversions.cpp load/seenversions.h load/snapshotload.cpp
            load/snapshotload.h load/storeddraft.cpp load/storeddraft.h load/topiccache.cpp load/topiccache.h
            local/checkoutload.cpp local/checkoutload.h local/checkoutwatcher.cpp local/checkoutwatcher.h
            local/remoterepository.cpp local/remoterepository.h local/rounds.cpp local/rounds.h
            send/comments.cpp send/comments.h send/compose.cpp send/compose.h send/delivery.cpp send/delivery.h
            send/deliverylookup.cpp send/deliverylookup.h send/deliverymatch.cpp send/deliverymatch.h send/leftovers.cpp
            send/leftovers.h send/outbox.cpp send/outbox.h send/relabel.cpp send/relabel.h send/submit.cpp send/submit.h
            send/withdrawal.cpp send/withdrawal.h
    LINKS app_code app_forge app_store models_checks models_rules Qt6::Concurrent)
