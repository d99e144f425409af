/// For `proofdeck-helper`, which is started with every git command. Looking for leaks as it exits would double its
/// cost. Its other checks stay on.
// NOLINTNEXTLINE(bugprone-reserved-identifier): LeakSanitizer calls it by this name
extern "C" int __lsan_is_turned_off()
{
    return 1;
}
