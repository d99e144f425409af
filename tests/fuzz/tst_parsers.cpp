#include "tests/fuzz/properties.h"
#include "tests/support/testing.h"

#include <QDir>
#include <QRandomGenerator>

using namespace proofdeck;

class TestParsers : public QObject
{
    Q_OBJECT

    static QDir samplesFolder() { return {QFINDTESTDATA("samples")}; }

    static QByteArrayList samplesOf(const QString &parser)
    {
        QByteArrayList samples;
        for (const QFileInfo &entry : QDir(samplesFolder().filePath(parser)).entryInfoList(QDir::Files)) {
            QFile file(entry.filePath());
            if (file.open(QIODevice::ReadOnly))
                samples.append(file.readAll());
        }
        return samples;
    }

    /// A sample in which a few stretches are swapped for stretches of any sample, or for a byte.
    static QByteArray mutated(const QByteArrayList &samples, QRandomGenerator &random)
    {
        const auto anySample = [&] { return samples[random.bounded(samples.size())]; };
        QByteArray bytes = anySample();
        for (int edits = random.bounded(1, 4); edits > 0; --edits) {
            const QByteArray donor = anySample();
            const qsizetype from = random.bounded(donor.size());
            const QByteArray graft = random.bounded(4) == 0 ? QByteArray(1, static_cast<char>(random.bounded(256)))
                                                            : donor.mid(from, random.bounded(40));
            const qsizetype at = random.bounded(bytes.size() + 1);
            bytes.replace(at, std::min<qsizetype>(random.bounded(8), bytes.size() - at), graft);
        }
        return bytes;
    }

private slots:
    void promisesHoldForMutatedSamples_data()
    {
        QTest::addColumn<QString>("parser");
        const QStringList parsers = samplesFolder().entryList(QDir::Dirs | QDir::NoDotAndDotDot);
        QCOMPARE(parsers.size(), 6);
        for (const QString &parser : parsers)
            QTest::newRow(qPrintable(parser)) << parser;
    }

    void promisesHoldForMutatedSamples()
    {
        QFETCH(QString, parser);
        const QByteArrayList samples = samplesOf(parser);
        QVERIFY(!samples.isEmpty());
        QByteArrayList inputs = samples;
        QRandomGenerator random(9);
        while (inputs.size() < 1500)
            inputs.append(mutated(samples, random));
        for (const QByteArray &input : std::as_const(inputs)) {
            const QString broken = checkOf(parser)(input);
            QVERIFY2(broken.isEmpty(), qPrintable(broken + ": " + input.toPercentEncoding(" /:@+,<>{}\"")));
        }
    }
};

PROOFDECK_TEST(TestParsers)
#include "tst_parsers.moc"
