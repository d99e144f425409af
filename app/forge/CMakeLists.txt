proofdeck_library(app_forge
    SOURCES forge.cpp forge.h postlength.cpp postlength.h serverprofile.cpp serverprofile.h
            api/accountsapi.h api/checksapi.h api/commentsapi.h api/filesapi.h api/labelsapi.h api/pullsapi.h
            api/mergingapi.h gitea/giteamerging.cpp gitea/giteajobs.cpp gitea/giteajobs.h github/githubmerging.cpp
            api/reactionsapi.h api/repositoriesapi.h api/reviewsapi.h api/searchapi.h api/subjectapi.h api/topicsapi.h
            gitea/giteaaccounts.cpp gitea/giteachecks.cpp gitea/giteacomments.cpp gitea/giteadialect.cpp
            gitea/giteadialect.h gitea/giteadiscussion.cpp gitea/giteadiscussion.h gitea/giteafiles.cpp
            gitea/giteaforge.cpp gitea/giteaforge.h gitea/giteajson.cpp gitea/giteajson.h gitea/gitealabels.cpp
            gitea/giteapaging.cpp gitea/giteapaging.h gitea/giteapulls.cpp gitea/giteareactions.cpp
            gitea/giteareviewcomments.cpp gitea/giteareviewcomments.h
            gitea/gitearepositories.cpp gitea/giteareviews.cpp gitea/giteasearch.cpp gitea/giteatimeline.cpp
            gitea/giteatimeline.h gitea/giteatopics.cpp
            github/githubaccounts.cpp github/githubapp.cpp github/githubapp.h github/githubchecks.cpp
            github/githubcomments.cpp github/githubdialect.cpp github/githubdialect.h github/githubdiff.cpp
            github/githubdiff.h github/githubdiscussion.cpp github/githubdiscussion.h github/githubfiles.cpp
            github/githubforge.cpp github/githubforge.h github/githubgraphql.cpp github/githubgraphql.h
            github/githubjson.cpp github/githubjson.h github/githublabels.cpp github/githubmergebase.cpp
            github/githubmergebase.h github/githubpulls.cpp github/githubreactions.cpp github/githubrepositories.cpp
            github/githubreviews.cpp github/githubsearch.cpp github/githubtopics.cpp
            http/httpclient.cpp http/httpclient.h http/httpdialect.h http/httperrors.cpp http/httperrors.h
            http/httplog.cpp http/httplog.h http/httpmessage.h http/network.cpp http/network.h http/ratelimiter.cpp
            http/ratelimiter.h
            rest/restapi.cpp rest/restapi.h rest/restcomments.cpp rest/restcomments.h rest/restfiles.cpp
            rest/restfiles.h rest/restjson.cpp rest/restjson.h rest/restposts.cpp rest/restposts.h rest/restpulls.cpp rest/restpulls.h
            rest/restreactions.h rest/restrepositories.cpp rest/restrepositories.h rest/restreviews.cpp
            rest/restreviews.h rest/restsearch.cpp rest/restsearch.h rest/resttopics.cpp rest/resttopics.h
            rest/routes.cpp rest/routes.h
    LINKS app_git Qt6::Network OpenSSL::Crypto)
target_compile_definitions(app_forge PRIVATE PROOFDECK_VERSION="${PROJECT_VERSION}")
