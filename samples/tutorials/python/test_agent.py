import agent
import ima2ui


def test_spawning_a_troll():
    ui = ima2ui.Session(agent.greet())
    ui.type("kind", "troll")
    ui.click("spawn")
    ui.expect_action("spawn", {"kind": "troll"})

    ui.post(agent.answer(ui.actions()[-1].message))
    ui.expect("status", shown="Spawned a troll.")
    assert ui.problems() == []
