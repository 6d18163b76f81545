import json
from pathlib import Path

import agent
import ima2ui

messages = agent.greet()
for problem in ima2ui.check(messages):
    print(problem.message)
ima2ui.render(messages).save("form.png")
Path("log.jsonl").write_text("".join(json.dumps(message) + "\n" for message in messages))
