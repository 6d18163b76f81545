"""Usage: official_core.py FILE

What src/main.rs does, with the official Python core. It stands in on a stream that the crate gets wrong.
"""
import json
import sys
import time
from pathlib import Path

from a2ui.core.basic_catalog import BasicCatalog
from a2ui.core.processing import MessageProcessor


def main(stream: Path) -> None:
    lines = stream.read_text().splitlines()
    processor = MessageProcessor([BasicCatalog("v0.9")])

    start = time.process_time()
    for line in lines:
        processor.process_messages(json.loads(line))
    cpu_ms = (time.process_time() - start) * 1000

    surface = processor.model.get_surface("main")
    print(json.dumps({"cpu_ms": cpu_ms, "components": len(surface.components_model.get_all()),
                      "model": surface.data_model.get("/")}))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
