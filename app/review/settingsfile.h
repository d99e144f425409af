#pragma once

#include "app/review/services.h"
#include "models/rules/settings.h"

namespace proofdeck {

[[nodiscard]] QString settingsPath(const Services &services);

/// The user's `config.yaml` as it is now. Where it names no agent, the agent's account on that server counts.
[[nodiscard]] Result<Settings> loadSettings(const Services &services, const RepoRef &repo = {});

/// `edit` is one of `settingsedits.h`.
using SettingsEdit = std::function<Result<QByteArray>(const QByteArray &saved)>;
Result<> editSettings(const Services &services, const SettingsEdit &edit);

} // namespace proofdeck
