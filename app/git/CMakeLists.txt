proofdeck_library(app_git
    SOURCES blobreader.cpp blobreader.h clone.cpp clone.h filestore.cpp filestore.h git.cpp git.h giterrors.cpp
            giterrors.h interdiff.cpp interdiff.h logging.cpp logging.h mailbox.cpp mailbox.h worktree.cpp worktree.h
    LINKS app_system)
