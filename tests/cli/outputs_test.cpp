// Every option that writes, against the files that may be in its way.
#include "cli/program.hpp"

namespace navsim::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

struct Writer {
  std::string command;  ///< `$FILE` is the file, and `$DIR` its folder.
  std::string file;
  bool takes_any_name = true;
};

/// The server ends by itself as soon as it has said where it listens.
std::vector<Writer> writers() {
  return {{"navsim run scenarios/turning.yaml --log none --out log --save $FILE", "a.navsave"},
          {"navsim run scenarios/turning.yaml --log none --out log --trace $FILE", "a.navtrace"},
          {"navsim run scenarios/turning.yaml --out $DIR", "summary.json", false},
          {"navsim run scenarios/turning.yaml --out $DIR", "ticks.jsonl", false},
          {"navsim verify --update --golden $DIR", "turning.golden", false},
          {"navsim verify --update --junit $FILE", "a.xml"},
          {"navsim verify --golden none --out $DIR; test $? = 1 || exit 2", "turning.navtrace", false},
          {"navsim verify --golden none --out $DIR; test $? = 1 || exit 2", "turning.html", false},
          {"navsim bench --scenario scenarios/turning.yaml --repetitions 1 --out $FILE", "a.json"},
          {"test -d h || navsim bench --scenario scenarios/turning.yaml --repetitions 1 --out h/a.json >h.txt\n"
           "navsim trend h --out $FILE",
           "a.html"},
          {"navsim view scenarios/turning.yaml --out $FILE", "a.html"},
          {"navsim render scenarios/turning.yaml --out $FILE", "a.png"},
          {"navsim render scenarios/turning.yaml --out $FILE", "a.svg"},
          {"navsim path scenarios/turning.yaml --from 0,0 --to 5,5 --out $FILE", "a.png"},
          {"coproc navsim serve scenarios/turning.yaml --port 0 --record $FILE; server=$COPROC_PID\n"
           "read -r <&$COPROC && kill $server; wait $server",
           "a.yaml"}};
}

std::string writing(const Writer& writer, const std::string& folder, const std::string& file) {
  return "DIR=" + folder + "; FILE=$DIR/" + file + "\n" + writer.command;
}

TEST_F(Program, NoOutputReplacesAFileOfAnotherKindEvenUnderItsOwnExtension) {
  for (const Writer& writer : writers()) {
    for (const std::string content : {kTurning, "<html>mine</html>", R"({"mine": 1})"}) {
      folder.write("mine/" + writer.file, content);
      EXPECT_THAT(refusal_of(writing(writer, "mine", writer.file)), HasSubstr("mine/" + writer.file));
      EXPECT_EQ(folder.read("mine/" + writer.file), content);
      EXPECT_EQ(output_of("ls -A mine; rm -r mine"), writer.file + "\n") << writer.command;
    }
  }
}

TEST_F(Program, EachOutputReplacesAnEmptyFileAndItsOwnEarlierOne) {
  for (const Writer& writer : writers()) {
    folder.write("again/" + writer.file, "");
    output_of(writing(writer, "again", writer.file));
    output_of(writing(writer, "again", writer.file));
    EXPECT_NE(folder.read("again/" + writer.file), "") << writer.command;
    output_of("rm -r again");
  }
}

TEST_F(Program, ABadPathOrAnotherKindsExtensionIsRefusedBeforeAnyResult) {
  folder.write("plain", "a file, where a folder is needed");
  for (const Writer& writer : writers()) {
    EXPECT_THAT(refusal_of(writing(writer, "plain/below", writer.file)), HasSubstr("plain"));
    if (writer.takes_any_name) {
      EXPECT_THAT(refusal_of(writing(writer, "new", "a.map")), HasSubstr("new/a.map"));
    }
    EXPECT_FALSE(folder.has("new")) << writer.command;
    EXPECT_FALSE(folder.has("golden")) << writer.command;
  }
  EXPECT_THAT(refusal_of("navsim sweep scenarios/turning.yaml --seeds 1 --out plain"), HasSubstr("plain"));
  EXPECT_THAT(refusal_of("navsim path missing.map --from 0,0 --to 1,1 --out a.txt"), HasSubstr(".png or .svg"));
}

TEST_F(Program, AnEarlierRecordingIsKept) {
  const Writer server = writers().back();
  output_of(writing(server, ".", "live.yaml") + "; echo '# first' >> live.yaml");
  output_of(writing(server, ".", "live.yaml") + "; echo '# second' >> live.yaml");
  EXPECT_THAT(shell(writing(server, ".", "live.yaml")).err, HasSubstr("kept as ./live.yaml.~2~"));
  EXPECT_THAT(folder.read("live.yaml.~1~"), HasSubstr("# first"));
  EXPECT_THAT(folder.read("live.yaml.~2~"), HasSubstr("# second"));
}

TEST_F(Program, NoOutputLosesAnInputOfItsOwnKindOrAGoldensTrace) {
  const std::string run = "navsim run scenarios/turning.yaml ";
  output_of("navsim verify --update");
  EXPECT_THAT(refusal_of(run + "--trace golden/turning.navtrace"), HasSubstr("the golden beside it"));

  const std::string bench = "navsim bench --scenario scenarios/turning.yaml --repetitions 1 --out base.json";
  output_of(bench);
  EXPECT_THAT(refusal_of(bench + " --compare ./base.json"), HasSubstr("also uses"));

  output_of(run + "--ticks 5 --save at && cp at before && " + run + "--resume at --save at && cmp before at~");

  folder.write("lost.yaml", "name: lost\nticks: 1\ngrid: {size: [2, 2]}\nexpect: [{event: arrived}]");
  output_of("navsim sweep lost.yaml --seeds 1 --out found; echo '# mine' >> found/lost-expect_1-1.yaml");
  EXPECT_THAT(output_of("navsim sweep found/lost-expect_1-1.yaml --seeds 1 --out found", 1),
              HasSubstr("found/lost-expect_1-1.2.yaml"));
  EXPECT_THAT(folder.read("found/lost-expect_1-1.yaml"), AllOf(HasSubstr("# Shrunk"), HasSubstr("# mine")));
}

}  // namespace
}  // namespace navsim::test
