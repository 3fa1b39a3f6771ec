"""The server, as Python's requests meets it. Usage: requests_test.py NAVSIM"""
import contextlib
import json
import socket
import subprocess
import sys
import tempfile
import unicodedata
import unittest
from pathlib import Path
from urllib.parse import urlsplit

import jsonschema
import requests

NAVSIM = sys.argv.pop(1)
OFFICE = Path(__file__).resolve().parents[2] / "scenarios/office.yaml"
SITE = "http://localhost:5173"
CAFE = {"ticks": 1, "rooms": [{"id": "café", "name": "2", "area": [0, 0, 9, 9], "props": [{"id": "sofa", "at": [1, 1]}]}],
        "npcs": [{"id": 1, "name": "zoë", "at": [5, 5]}, {"id": 2, "name": "1", "at": [7, 7]}]}


class Client(requests.Session):
    def __init__(self, url, folder):
        super().__init__()
        self.url, self.folder, self.trust_env = url, folder, False

    def request(self, method, url, **options):
        return super().request(method, self.url + url, timeout=30, **options)


@contextlib.contextmanager
def served(scenario, *options):
    with tempfile.TemporaryDirectory() as folder:
        if isinstance(scenario, dict):
            Path(folder, "a.json").write_text(json.dumps(scenario))
            scenario = "a.json"
        command = [NAVSIM, "serve", scenario, "--port", "0", *options]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                with Client(server.stdout.readline().split()[-1], folder) as client:
                    client.stop = lambda: (server.terminate(), server.wait())
                    yield client
            finally:
                server.kill()


class Server(unittest.TestCase):
    def test_an_event_comes_at_once_and_in_its_own_letters(self):
        with served(CAFE) as client, client.get("/api/events", stream=True) as stream:
            self.assertEqual(stream.headers.get("Transfer-Encoding"), "chunked")
            self.assertNotIn("Content-Encoding", stream.headers)
            client.post("/api/commands", json={"do": "say", "npc": 1, "text": "déjà vu"})
            # Nothing follows this event, so a client that waited to fill its buffer would not get it.
            said = next(line for line in stream.iter_lines(decode_unicode=True) if '"said"' in line)
            self.assertIn("déjà vu", said)

    def test_a_stream_for_an_http_1_0_proxy_has_no_chunks(self):
        with served(CAFE) as client, socket.create_connection(("127.0.0.1", urlsplit(client.url).port), 30) as link:
            link.sendall(b"GET /api/events HTTP/1.0\r\nHost: localhost\r\n\r\n")
            with link.makefile("rb") as lines:
                self.assertNotIn(b"chunked", b"".join(iter(lines.readline, b"\r\n")))
                self.assertEqual(lines.readline(), b": navsim\n")

    def test_no_reply_is_in_brotli(self):
        with served(CAFE) as client:
            for method, path in (("GET", "/api/state"), ("GET", "/"), ("GET", "/nothing"), ("POST", "/api/commands")):
                for accepted, used in (("gzip, deflate, br, zstd", "gzip"), ("br", None)):
                    reply = client.request(method, path, headers={"Accept-Encoding": accepted})
                    # cpp-httplib can be built without zlib, and then compresses nothing.
                    self.assertIn(reply.headers.get("Content-Encoding"), {used, None}, path)

    def test_a_named_origin_may_call_and_no_other(self):
        with served(CAFE, "--allow-origin", SITE + "/", "--allow-origin", "HTTPS://App.test:443", "--token", "t") as client:
            for origin in (SITE, "https://app.test"):
                asked = client.options("/api/commands", headers={
                    "Origin": origin, "Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"})
                self.assertEqual((asked.status_code, asked.headers["Access-Control-Allow-Headers"]), (204, "authorization"))
                replies = [asked, *(client.get("/api/state" + query, headers={"Origin": origin}) for query in ("?token=t", ""))]
                self.assertEqual([reply.status_code for reply in replies], [204, 200, 401])
                self.assertEqual({reply.headers["Access-Control-Allow-Origin"] for reply in replies}, {origin})
            for origin in ("http://localhost:5174", "https://localhost:5173", "http://app.test", "null", ""):
                for method in ("OPTIONS", "GET") if origin else ("GET",):
                    reply = client.request(method, "/api/state?token=t", headers={"Origin": origin} if origin else {})
                    self.assertEqual(reply.status_code, 403 if origin else 200)
                    self.assertNotIn("Access-Control-Allow-Origin", reply.headers)

    def test_what_is_not_an_origin_is_refused_at_the_start(self):
        for wrong in ("*", "null", "localhost:5173", SITE + "/app", "http://*.test"):
            done = subprocess.run([NAVSIM, "serve", OFFICE, "--port", "0", "--allow-origin", wrong],
                                  capture_output=True, text=True, timeout=30, check=False)
            self.assertEqual(done.returncode, 2)
            self.assertIn("such as " + SITE, done.stderr)

    def test_the_tools_come_in_each_apis_shape_and_take_its_arguments(self):
        shapes = {"openai": ({"name", "description", "parameters"}, "parameters"),
                  "openai-responses": ({"type", "name", "description", "parameters", "strict"}, "parameters"),
                  "anthropic": ({"name", "description", "input_schema"}, "input_schema"),
                  "mcp": ({"name", "description", "inputSchema"}, "inputSchema")}
        calls = {"navigate_to": ({"room_id": "kitchen", "session_key": "cleo", "target": "fridge"}, "status", "navigating"),
                 "stop_navigation": ({"room_id": "kitchen", "session_key": "cleo"}, "status", "stopped"),
                 "get_location": ({"session_key": "cleo"}, "room", "kitchen")}
        with served(OFFICE) as client:
            for shape, (keys, schema) in shapes.items():
                tools = client.get("/api/tools", params={"format": shape}).json()["tools"]
                if shape == "openai":
                    self.assertEqual([tool | {"function": 0} for tool in tools], [{"type": "function", "function": 0}] * 3)
                    tools = [tool["function"] for tool in tools]
                self.assertEqual([tool["name"] for tool in tools], list(calls))
                for tool in tools:
                    arguments, key, value = calls[tool["name"]]
                    self.assertEqual(set(tool), keys)
                    jsonschema.validate(arguments, tool[schema])
                    self.assertEqual(client.post("/api/tools/" + tool["name"], json=arguments).json()[key], value)
            self.assertIn("`openai`", client.get("/api/tools?format=opnai").json()["message"])
            self.assertEqual(client.post("/api/tools/fly", json={}).status_code, 404)
            self.assertEqual(client.post("/api/tools/navigate_to", json={}).status_code, 400)

    def test_each_command_and_query_is_a_tool_and_the_state_has_the_links(self):
        moat = {"ticks": 1, "grid": {"rows": ["..#.."] * 2}, "roles": {"bat": {"flies": True, "mass": 3}},
                "npcs": [{"id": 1, "name": "zoë", "at": [0, 1], "role": "bat"}]}
        rope = {"id": "<rope>", "from": [1, 0, 0], "to": [3, 0, 0], "time": "0.5s", "one_way": True, "open": True}
        way = {"from": [1, 0], "to": [3, 0]}
        with served(moat) as client:
            tools = {tool["name"]: tool for group in ("commands", "queries")
                     for tool in client.get("/api/tools/" + group).json()["tools"]}

            def call(name, arguments):
                jsonschema.validate(arguments, tools[name]["parameters"])
                return client.post(tools[name]["route"].split()[1], json=arguments)

            self.assertEqual(call("path", way).json()["status"], "invalid")
            added = call("add_link", rope).json()["tick"]
            self.assertEqual(client.get("/api/state").json()["links"], [rope | {"time": 30, "allow": []}])
            answer = client.post("/api/queries", json={"id": 7, "ask": "path"} | way).json()
            self.assertEqual((answer["id"], answer["links"]), (7, [{"leg": 0, "link": "<rope>"}]))
            self.assertGreaterEqual(answer["tick"], added)
            self.assertEqual(call("path", way | {"role": "toad"}).status_code, 400)
            self.assertEqual(call("set_link", {"link": "ladder", "open": False}).status_code, 404)
            self.assertEqual(client.post("/api/tools/remove", json={"npc": 1}).status_code, 404)
            call("hold", {"npc": "zoë"})
            call("go_to", {"npc": 1, "to": [4, 1], "queue": True, "formation": "box"})
            npc = client.get("/api/npcs/zoë").json()
            self.assertEqual([npc[key] for key in ("layer", "flies", "mass", "activity")], ["air", True, 3, "holding"])
            self.assertEqual([order["do"] for order in npc["orders"]], ["hold", "go_to"])

    def test_everyone_in_the_office_finds_the_whiteboard(self):
        with served(OFFICE) as client:
            for name in ("ada", "ben", "cleo", "dev", "eli"):
                room = client.get(f"/api/npcs/{name}/location").json()["room"]
                reply = client.post(f"/api/rooms/{room}/navigate", json={"session_key": name, "target": "go to the whiteboard"})
                self.assertEqual(reply.json().get("resolved_prop", {}).get("room"), "meeting-room")

    def test_names_of_digits_and_in_other_spellings_are_found_and_replay(self):
        zoe, cafe = (unicodedata.normalize("NFD", name) for name in ("zoë", "café"))
        with served(CAFE, "--record", "live.yaml") as client:
            self.assertEqual(client.get(f"/api/npcs/{zoe}/location").status_code, 200)
            sent = client.post(f"/api/rooms/{cafe}/navigate", json={"session_key": zoe, "target": "sofa"})
            self.assertEqual(sent.json()["status"], "navigating")
            client.post("/api/commands", json={"do": "spawn_npc", "id": 3, "name": "42", "at": [2, 7]})
            for npc, meant in ((zoe, 1), ("1", 2), (1, 1), ("2", 2), ("42", 3), (42, None)):
                reply = client.post("/api/commands", json={"do": "say", "npc": npc, "text": "hello"}).json()
                self.assertEqual(reply.get("events", [{}])[0].get("npc"), meant, npc)
            state = client.get("/api/state").json()
            client.stop()
            subprocess.run([NAVSIM, "run", "live.yaml", "--out", "."], cwd=client.folder, capture_output=True, check=True)
            self.assertIn(state["digest"], Path(client.folder, "ticks.jsonl").read_text("utf-8"))


unittest.main()
