proofdeck_library(app_git SOURCES clone.cpp clone.h git.cpp git.h worktree.cpp worktree.h interdiff.h interdiff.cpp giterrors.h giterrors.cpp
    LINKS app_system)
