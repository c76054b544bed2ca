"""What the last release printed, and its exit codes. Every later release must do the same.

commands.txt is a transcript of that release. Its commands run in order, in one directory. To add
to it, write the command there and run `CHOMP=RELEASED_BINARY test_commands.py --record`.
"""

import hashlib
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from harness import CHOMP, ROOT, ChompTest, main

TRANSCRIPT = Path(__file__).with_name("commands.txt")
RECORD = "--record" in sys.argv
MOST_LINES = 30
# Columns and fields that depend on the machine or the moment.
VARYING = re.compile(r"(\w+_)?(seconds|bytes)|id")


def mask_table(text):
    lines = [line.split("\t") for line in text.splitlines()]
    masked = [VARYING.fullmatch(name) for name in lines[0]]
    return "".join("\t".join("*" if mask and cells is not lines[0] else cell
                             for mask, cell in zip(masked, cells, strict=True)) + "\n"
                   for cells in lines)


def mask(text):
    text = re.sub(rf'("(?:{VARYING.pattern})":)("[^"]*"|[\d.e+]+)', r"\1*", text)
    text = re.sub(r"(?m)^((?:seconds|size) +).*", r"\1*", text)
    text = re.sub(r"about .*? of disk", "about *", text)
    return mask_table(text) if "\t" in text.partition("\n")[0] else text


def without_additions(text):
    """What CHANGELOG.md says was added to the output since."""
    text = re.sub(r"^chomp \d+\.\d+\.\d+.*", "chomp 1.0.0", text)
    text = re.sub(r'(?m)^(Claims checked: |\{"finding":"summary").*\n', "", text)
    text = text.replace(',"known_winning_moves":[]', "")
    if "samples" in text:
        text = re.sub(r"(?m)^.*a proof by induction.*\n", "", text)
    if "made_by" not in text and "made by" not in text:
        return text
    text = re.sub(r',"held_by":.*?"proved_share":[\d.]+', "", text)
    text = re.sub(r"(?m)(\t| +)(held.by|user)\b.*", "", text)
    return re.sub(r'(format.version"?[: ]+|\t1\t)3(?=[,\n]|\t\d+\n)', r"\g<1>1", text)


def entries_of(info):
    return set(re.split(r"\n|[{}]", info))


def abridge(text):
    lines = text.splitlines(keepends=True)
    if len(lines) <= MOST_LINES and len(text) < 3000:
        return text
    digest = hashlib.sha256(text.encode()).hexdigest()[:16]
    return f"{lines[0][:80].rstrip()}\n[{len(lines)} lines, SHA-256 {digest}]\n"


class Release(ChompTest):
    def run_line(self, line):
        command, _, typed = line.partition(" <<< ")
        words = shlex.split(command.replace("CHOMP", CHOMP))[1:]
        result = subprocess.run(
            [CHOMP, *words], cwd=self.dir, env=self.env, capture_output=True, text=True,
            input=typed.replace("\\n", "\n").replace("\\t", "\t") + "\n", timeout=300)
        printed = abridge(mask(without_additions(result.stdout.replace(CHOMP, "CHOMP"))))
        return f"{printed}[exit {result.returncode}]\n\n"

    def test_the_transcript(self):
        for store in (ROOT / "tests/fixtures").glob("format-1*"):
            shutil.copytree(store, self.dir / store.name)
        _, *paragraphs = re.split(r"(?m)^\$ ", TRANSCRIPT.read_text())
        entries = [paragraph.split("\n", 1) for paragraph in paragraphs]
        self.assertGreater(len(entries), 100)
        if RECORD:
            TRANSCRIPT.write_text(
                "".join(f"$ {line}\n{self.run_line(line)}" for line, _ in entries))
            return
        for line, expected in entries:
            with self.subTest(line):
                printed = self.run_line(line)
                if line.startswith("chomp info --format"):
                    # It also lists the boxes whose solve found nothing left to do.
                    self.assertLessEqual(entries_of(expected), entries_of(printed))
                else:
                    self.assertEqual(printed, expected)

    def test_every_command_keeps_its_options(self):
        for line in Path(__file__).with_name("options.txt").read_text().splitlines():
            command, options = line.split(":")
            offered = re.findall(r"--[a-z-]+", self.chomp(*command.split(), "--help"))
            self.assertLessEqual(set(options.split()), set(offered), command)


if __name__ == "__main__":
    main(argv=[word for word in sys.argv if word != "--record"])
