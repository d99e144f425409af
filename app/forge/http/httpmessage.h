#pragma once

#include <QByteArray>
#include <QHash>
#include <QUrl>

#include <functional>

namespace proofdeck {

using ByteSink = std::function<void(QByteArrayView)>;

struct HttpRequest
{
    QByteArray method;
    QUrl url;
    /// JSON
    QByteArray body;
    /// When set, gets a successful reply's body as it arrives, and `HttpReply::body` stays empty.
    ByteSink sink;
    /// The most bytes that are collected into `HttpReply::body`. A sink gets more, unless they are a decompression
    /// bomb.
    qsizetype limit = qsizetype(256) << 20;
    /// In place of the dialect's.
    QByteArray accept;
    /// A POST that changes nothing.
    bool isQuery = false;
    /// May be redirected to another origin, which gets no token.
    bool isPicture = false;
    /// The same for anything else that the server keeps elsewhere.
    bool isDownload = false;
    /// `owner/name`, for a token that holds for one repository only.
    QString repository;
    /// In place of the connection's own.
    QString token;

    [[nodiscard]] bool isRead() const { return method == "GET" || isQuery; }
};

struct HttpReply
{
    int status = 0;
    QByteArray body;
    QUrl redirect;
    /// By their names in lower case.
    QHash<QByteArray, QByteArray> headers;
};

} // namespace proofdeck
