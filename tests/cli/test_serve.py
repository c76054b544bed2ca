import http.client
import json
import re
import select
import shlex
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote, urlsplit

from harness import ChompTest, bites, main, recorded_openings, snapshot


class Serve(ChompTest):
    def serve(self, *options, host="127.0.0.1"):
        self.server = self.start("serve", "--port", 0, *options)
        address = urlsplit(self.server.stdout.readline().strip())
        self.assertEqual(address.hostname, host)
        self.port = address.port

    def fetch(self, path, status=200, method="GET", **options):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        self.addCleanup(connection.close)
        connection.request(method, path, **options)
        response = connection.getresponse()
        body = response.read().decode()
        self.assertEqual(response.status, status, body)
        return body

    def position(self, rows, status=200):
        return json.loads(self.fetch(f"/api/position?rows={quote(rows)}", status))

    def test_it_answers_like_query_and_leaves_the_store_alone(self):
        self.chomp("solve", "6x13")
        before = snapshot(self.db)
        self.serve()
        for rows in ("10,10,8", "6x13", "(13, 2, 1)", "8×10", "500x500", "40x41"):
            self.assertEqual(self.fetch(f"/api/position?rows={quote(rows)}"),
                             self.chomp("query", rows, "--format", "json", code=(0, 3)))
        self.fetch("/api/atlas")
        self.assertEqual(snapshot(self.db), before)

    def test_it_works_with_no_store_and_then_sees_one(self):
        self.serve()
        self.assertEqual(bites(self.position("8x10")), [(4, 9), (5, 6)])
        self.assertEqual(self.position("8x10")["source"], "computed")
        atlas = json.loads(self.fetch("/api/atlas"))
        several = [(b["rows"], b["cols"]) for b in atlas["boards"] if len(bites(b)) > 1]
        self.assertEqual([board for board in several if board[0] < board[1]],
                         [(6, 13), (8, 10), (9, 10), (10, 14), (12, 13)])
        self.assertFalse(self.db.exists())

        self.chomp("solve", "8x10")
        self.chomp("solve", "3x60")
        self.assertEqual(self.position("8x10")["source"], "store")
        page = json.loads(self.fetch("/api/atlas?from=46"))
        self.assertEqual((page["to"], page["last"], len(page["boards"])), (60, 60, 3 * 15))
        self.assertIn("wider than 60", self.fetch("/api/atlas?from=61", 400))

    def test_it_sees_the_progress_of_an_unfinished_solve(self):
        self.serve()
        before = self.fetch("/api/store")
        self.assertEqual(self.position("9^19,8")["source"], "computed")
        solve = self.start("solve", "20x23", "--quiet", "--threads", 1, "--memory", "200M")
        while self.record("query", "9^19,8", code=(0, 3))["source"] != "store":
            self.assertIsNone(solve.poll())
            time.sleep(0.1)
        solve.send_signal(signal.SIGSTOP)
        self.assertEqual(self.position("9^19,8")["source"], "store")
        self.assertNotEqual(self.fetch("/api/store"), before)

    def test_the_atlas_can_have_the_record(self):
        self.chomp("solve", "3x60")
        self.serve()
        page = json.loads(self.fetch("/api/atlas?from=91&record=1"))
        self.assertEqual((page["last"], page["stored_widths"]), (3000, [60] * 3))
        self.assertIn([(2, 52), (3, 39)], map(bites, page["boards"]))  # 6x93, as published.
        self.assertEqual({(b["rows"], b["cols"]): bites(b)
                          for b in json.loads(self.fetch("/api/several"))["boards"]},
                         {box: moves for box, moves in recorded_openings().items() if moves[1:]})

    def test_a_proof_of_the_store_covers_the_transposed_boards(self):
        self.chomp("solve", "5x3")
        self.serve()
        self.assertEqual(json.loads(self.fetch("/api/atlas"))["proved_widths"], [])
        self.chomp("check")
        self.assertEqual(json.loads(self.fetch("/api/atlas"))["proved_widths"], [5, 5, 5])

    def test_advice_is_a_whole_command(self):
        store = self.dir / "my $tore's"
        self.serve("--db", store.name)
        advice = json.loads(self.fetch("/api/advice?rows=100^3,3^40"))
        self.assertEqual(shlex.split(advice["command"]),
                         [str(Path(self.program).resolve()), "solve", "100^3,3^40", "--db",
                          str(store.resolve())])
        self.assertEqual([json.loads(self.fetch(f"/api/advice?rows={rows}"))["in_reach"]
                          for rows in ("19x24", "30x31", "900x901")], [True, False, False])

    def test_the_engine_moves_only_where_it_knows(self):
        self.serve()
        self.assertEqual(json.loads(self.fetch("/api/move?rows=3x5")), {"row": 3, "col": 4})
        self.assertIn("poison", self.fetch("/api/move?rows=1", 400))
        self.assertIn("not solved", self.fetch("/api/move?rows=30x31", 400))

    def test_it_answers_only_to_its_own_names(self):
        def answers(*names):
            for status, group in zip((200, 403), names):
                for name in group:
                    for path in ("/", "/api/store"):
                        self.fetch(path, status, headers={"Host": name})

        own = ["localhost", "LOCALHOST:9000", "127.0.0.1:1", "127.0.0.2", "[::1]:80", "a.localhost"]
        foreign = ["example.org", "example.org:8080", "localhost.example.org",
                   "127.0.0.1.example.org", "127.example.org:80"]
        self.serve()
        answers(own, [*foreign, "192.0.2.1", "lab.test"])
        self.assertIn("--allow-host", self.fetch("/", 403, headers={"Host": "lab.test"}))
        self.serve("--allow-host", "Lab.test", "--allow-host", "192.0.2.1")
        answers([*own, "lab.test:1", "192.0.2.1"], [*foreign, "192.0.2.2"])
        self.serve("--host", "0.0.0.0", host="0.0.0.0")
        answers([*own, "192.0.2.2:80", "[2001:db8::1]", socket.gethostname()], foreign)
        self.refused(2, "no port", "serve", "--port", 0, "--allow-host", "lab.test:80")

    def test_a_slow_request_holds_up_no_other(self):
        self.serve()
        with socket.create_connection(("127.0.0.1", self.port)) as slow:
            slow.sendall(b"GET /api/position?rows=17^16,16 HTTP/1.0\r\n\r\n")
            meanwhile = 0
            while meanwhile < 5 and not select.select([slow], [], [], 0)[0]:
                meanwhile += self.position("2,1")["outcome"] == "P"
        self.assertEqual(meanwhile, 5)

    def test_bad_input_gets_its_cause(self):
        self.serve()
        for rows in ("8,10,10", "", "0", "-1", "9" * 40, "2000000x2", "1^99999999999", "?,1"):
            self.assertTrue(self.position(rows, 400)["error"], rows)
        self.assertIn("grow", self.position("8,10,10", 400)["error"])
        json.loads(self.fetch("/api/position?rows=%ff%00<b>", 400))
        self.assertIn("give rows", self.fetch("/api/position", 400))
        self.assertIn("more than once", self.fetch("/api/position?rows=1&rows=2", 400))
        self.assertIn("from", self.fetch("/api/atlas?from=x", 400))
        self.assertIn("8192 bytes", self.position(",".join(["1"] * 3000), 414)["error"])
        self.fetch("/../README.md", 404)
        self.fetch("/api/position?rows=2", 405, "POST")

    def test_a_request_cannot_grow_without_bound(self):
        self.serve()
        self.fetch("/api/position?rows=1000x1000", 400, headers={"Range": "bytes=0-1,0-1,0-1"})
        for start, more in ((b"GET /", b"a"), (b"GET / HTTP/1.1\r\n", b"A: b\r\n"),
                            (b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nfffffff\r\n",
                             b"a")):
            with socket.create_connection(("127.0.0.1", self.port), timeout=60) as connection:
                with self.assertRaises(ConnectionError):
                    connection.sendall(start)
                    for _ in range(400):
                        connection.sendall(more * ((1 << 20) // len(more)))
        self.assertEqual(self.position("2,1")["outcome"], "P")

    def test_requests_at_once(self):
        self.serve()
        with ThreadPoolExecutor(8) as pool:
            answers = pool.map(self.position, ["8x10", "10x8"] * 12)
        self.assertEqual([bites(answer) for answer in answers],
                         [[(4, 9), (5, 6)], [(6, 5), (9, 4)]] * 12)

    def test_the_page_loads_only_its_own_files(self):
        self.serve()
        waiting, seen = {""}, set()
        while waiting:
            seen.add(name := waiting.pop())
            text = self.fetch("/" + name).replace("http://www.w3.org/2000/svg", "")
            self.assertNotRegex(text, r"https?:|url\(")
            waiting |= set(re.findall(r"""["'/](\w+\.(?:js|css|svg))["']""", text)) - seen
        self.assertIn("game.js", seen)

    def test_a_busy_port_and_a_foreign_store_are_refused(self):
        self.serve()
        self.refused(4, "in use", "serve", "--port", self.port)
        self.refused(2, "--port", "serve", "--port", 70000)
        (self.dir / "file").touch()
        self.refused(4, "not a chomp store", "serve", "--port", 0, "--db", "file")
        self.server.terminate()
        self.assertEqual(self.server.wait(), 143)


if __name__ == "__main__":
    main()
