#include "app/system/linux/helper/helper.h"

#include <cstdio>
#include <string_view>

int main(int argc, char **argv)
{
    const std::string_view job = argc > 1 ? argv[1] : "";
    if ((job == "guard" || job == "guard-background") && argc > 2)
        return proofdeck::guard(argv + 2, job != "guard");
    if (job == "enter" && argc > 2)
        return proofdeck::enter(argv + 2);
    if (job == "relay" && argc == 2)
        return proofdeck::relay();
    std::fputs("Proofdeck starts this itself.\nUsage: proofdeck-helper guard|guard-background|enter|relay ...\n",
               stderr);
    return 2;
}
