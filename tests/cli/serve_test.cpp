// The real server, over loopback, as curl meets it.
#include "cli/program.hpp"

namespace navsim::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

constexpr const char* kLab = R"(ticks: 1
settings: {base_speed: 20}
rooms:
  - id: lab
    name: <b>Lab</b>
    area: [0, 0, 11, 8]
    props: [{id: server-rack, at: [10, 1]}, {id: desk, at: [1, 7]}, {id: desk, at: [10, 7]}]
npcs: [{id: 1, name: ada, at: [1, 1]}, {id: 2, name: ben, at: [5, 4], status: idle}]
commands: [{tick: 2, do: add_prop, room: lab, prop: lamp, at: [0, 4], solid: false}]
)";

/// `call PATH [CURL OPTIONS]` prints the body and then the status. `await` retries a command until it holds.
constexpr const char* kServeTools = R"sh(
await() { for _ in $(seq 600); do "$@" && return; sleep 0.05; done; echo "never: $*"; exit 1; }
start() {
  navsim serve lab.yaml --port 0 "$@" > url & server=$!
  trap 'kill -9 $server 2>/dev/null' EXIT
  await grep -qs http url; url=$(grep -o 'http.*' url)
}
call() { curl -s --noproxy '*' -m 30 -w '%{http_code}\n' "$url$1" "${@:2}"; }
go() { call /api/rooms/lab/navigate -d "{\"session_key\": \"ada\", \"target\": $1}"; }
listen() { curl -sN --noproxy '*' -m 60 "$url/api/events" > "$1" & await grep -qs navsim "$1"; }
finish() { kill -INT $server; wait $server; }
)sh";

class Serve : public Program {
 protected:
  Serve() { folder.write("lab.yaml", kLab); }
  std::string served(const std::string& script) { return output_of(kServeTools + script + "\nfinish"); }
};

TEST_F(Serve, ARequestInPlainWordsIsAnsweredAndStreamed) {
  const std::string out = served(R"(start --set rooms.ambiguity=ask; listen events
go '"piano"'; go '"desk"'; go '"walk to the server"'
await grep -q bot_navigate_arrived events
call /api/npcs/ada/location; call /api/rooms/lab/props; call /api/rooms/lab/layout -r 0-1; call /api/tools; call / | grep "<title>"
go '[4, 2]'
for _ in 1 2; do call /api/rooms/lab/stop -d '{"session_key": "ada"}'; done)");
  for (const char* part :
       {R"("available_props":["desk","lamp","server-rack"])",
        R"("matches":[{"name":"desk-1","zone":"sw"},{"name":"desk-2","zone":"se"}])",
        R"("grid":[10,1],"zone":"ne","approach_cell":[9,1])", R"("nearest_prop":"server-rack")",
        R"("propId":"lamp")", "2 Desks (southwest and southeast)", R"("name":"navigate_to")", "<title>lab",
        R"("approach_cell":[4,2])", R"("status":"stopped")", R"("status":"not_navigating")"}) {
    EXPECT_THAT(out, HasSubstr(part));
  }
}

TEST_F(Serve, AReplyNamesTheRoomOrTheChosenProp) {
  const std::string out = served(R"(start; go '"go to the lab"'; go '"desk"')");
  EXPECT_THAT(out, HasSubstr("the center of the Lab."));
  EXPECT_THAT(out, testing::ContainsRegex("the Desk. That is desk-[12]; the target also fits desk-[12]."));
}

TEST_F(Serve, BadRequestsGetAMessageAndTheServerGoesOn) {
  folder.write("large", std::string(2'000'000, ' '));
  folder.write("deep", std::string(100'000, '['));
  const std::string out = served(R"sh(start
post() { call /api/rooms/lab/navigate "$@"; }
{ post -d '{'; post -d '[]'; post -X POST; post -d @deep; go '"'$'\xff''"'; go '" "'; go 7; go "\"$(printf %1001s | tr ' ' a)\""
  call /api/commands -d '{"do": "fly"}'
  post --data-binary @large; post -H 'Transfer-Encoding: chunked' --data-binary @large; post -F a=b
  post -d '{"session_key": "eve", "target": "desk"}'; call /api/rooms/attic/props; call /api/nothing; post
  call /api/commands -d '{"do": "add_prop", "room": "lab", "prop": "box", "at": [1, 1]}'
  go '"desk"'
} > replies
grep -c '"message":' replies; grep -x '[0-9]*' replies | xargs)sh");
  EXPECT_EQ(out, "18\n400 400 400 400 400 400 400 400 400 413 413 415 404 404 404 405 409 200\n");
}

TEST_F(Serve, ACommandThatIsRejectedLateInItsTickGetsItsReason) {
  folder.write("lab.yaml", kLab + std::string("bugs: [{id: 1, at: [3, 3]}]\n"));
  EXPECT_THAT(served(R"(start; call /api/commands -d '{"do": "step_bug", "bug": 1, "direction": "north"}')"),
              ContainsRegex(R"re("error":"(too_early|off_path)","message":"bug 1 cannot step.*409)re"));
}

TEST_F(Serve, OnlyItsOwnOriginHostAndTokenAreLetIn) {
  const std::string out = served(R"(start --token secret --allow-host office.test
ask() { call /api/state -o /dev/null -H 'Authorization: Bearer secret' "$@"; }
{ ask; ask -H "Origin: $url"; ask -H 'Host: Office.test:80'; call '/?token=secret' -o /dev/null
  ask -H 'Origin: http://elsewhere.invalid'; ask -H 'Origin: null'; ask -H 'Host: elsewhere.invalid'
  call /api/state -o /dev/null; call /api/state -o /dev/null -H 'Authorization: Bearer secretsecret'; } | xargs)");
  EXPECT_EQ(out, "200 200 200 200 403 403 403 401 401\n");
  EXPECT_THAT(refusal_of("timeout 20 navsim serve lab.yaml --port 0 --host 127.0.0.2"), HasSubstr("--token"));
}

TEST_F(Serve, ATakenPortIsRefusedAndNoFileIsTouched) {
  EXPECT_THAT(
      served(R"(start; timeout 20 navsim serve lab.yaml --port "${url##*:}" --record live.yaml 2>&1; echo $?)"),
      ContainsRegex("the port is taken.*\n2\n"));
  EXPECT_FALSE(folder.has("live.yaml"));
  EXPECT_THAT(refusal_of("timeout 20 navsim serve lab.yaml --port 0 --record ./lab.yaml"),
              HasSubstr("--record"));
}

TEST_F(Serve, LineBreaksStayInsideTheirEvent) {
  served(R"(start; listen events
call /api/commands -d '{"do": "say", "npc": "ada", "text": "a\n\nevent: forged\r\ndata: b"}'
await grep -q forged events)");
  EXPECT_THAT(folder.read("events"), HasSubstr("event: said\ndata: "
                                               R"({"type":"said","npc":1,"text":"a\)"));
  EXPECT_THAT(folder.read("events"), testing::Not(HasSubstr("\nevent: forged")));
}

TEST_F(Serve, AClientThatStopsReadingIsDroppedAndHoldsUpNobody) {
  folder.write("lab.yaml", replaced(replaced(kLab, "[0, 0, 11, 8]", "[0, 0, 59, 59]"), "npcs: [",
                                    "npcs: [{id: 3, count: 1000, tags: [all]}, "));
  served(R"sh(start; listen events
exec 3<> "/dev/tcp/127.0.0.1/${url##*:}"; printf 'GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n' >&3; read -r <&3
for _ in $(seq 30); do call /api/commands -o /dev/null -d "{\"do\": \"say\", \"npc\": \"all\", \"text\": \"$(printf %01000d)\"}"; done
go '"server"'; await grep -q bot_navigate events
timeout 20 cat <&3 > stalled || exit 1)sh");
  EXPECT_GT(folder.read("events").size(), 30'000'000U);
  EXPECT_LT(folder.read("stalled").size(), 25'000'000U);
}

TEST_F(Serve, ARecordingReplaysEvenIfTheServerIsKilled) {
  const std::string out = output_of(kServeTools + std::string(R"sh(start --record live.yaml --seed 77
go '"the far desk 😀 \u2028\u0085\u007f\u0000\ufeff"'; go '"piano"'
call /api/commands -d '{"do": "remove", "npc": "nobody"}'
call /api/state | grep -o '"tick":[0-9]*,"digest":"[0-9a-f]*"' > seen
call /api/commands -d '{"do": "say", "npc": "ben", "text": "farewell"}'
await grep -q farewell live.yaml; kill -9 $server
navsim run live.yaml --out replay > /dev/null && test -s seen && grep -c -f seen replay/ticks.jsonl)sh"));
  EXPECT_THAT(out, HasSubstr("going to the Desk"));
  EXPECT_THAT(out, testing::EndsWith("\n1\n"));
  EXPECT_THAT(folder.read("live.yaml"), HasSubstr("seed: 77\n"));
}

}  // namespace
}  // namespace navsim::test
