proofdeck_library(app_git
    SOURCES blobreader.cpp blobreader.h checkout.cpp checkout.h clone.cpp clone.h filestore.cpp filestore.h git.cpp
            git.h giterrors.cpp giterrors.h gitfiles.cpp gitfiles.h interdiff.cpp interdiff.h logging.cpp logging.h
            mailbox.cpp mailbox.h versionstore.cpp versionstore.h workingfiles.cpp workingfiles.h worktree.cpp
            worktree.h
    LINKS app_system)
