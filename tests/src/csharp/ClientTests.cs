using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Threading.Tasks;

namespace Ima2ui.Tests;

internal static class ClientTests
{
    public static void AStreamMayBeCutAnywhere()
    {
        string stream = Streams.Form + Streams.SetName("é\U0001F600");
        using Client byCharacter = new(), byByte = new();
        foreach (char piece in stream) byCharacter.Post(piece.ToString());
        foreach (byte piece in Encoding.UTF8.GetBytes(stream)) byByte.Post([piece]);
        foreach (Client client in (Client[])[byCharacter, byByte])
        {
            Check.That(client.Counters.QueuedBytes > 0);
            client.Drain();
            Check.Equal(client.Read("s", "/name"), "\"é\U0001F600\"");
            Check.Equal((client.Counters.Messages, client.Counters.Errors), (2UL, 0UL));
        }
    }

    public static void HalfASurrogatePairIsMendedInAStreamAndRefusedInAValue()
    {
        using var client = new Client();
        client.Apply(Streams.Form + Streams.SetName("a\uD83Db"));
        Check.Equal(client.Read("s", "/name"), "\"a\uFFFDb\"");
        Check.Fails(Ima2uiStatus.Argument, () => client.Write("s", "/name", "\"\uDE00\""));

        string prose = "";
        client.OnProse += text => prose += text;
        client.Finish();
        client.Post("Cut short \uD83D");
        client.Finish();
        client.Drain();
        Check.Has(prose, "Cut short \uFFFD");
    }

    public static void TheHostReadsWritesAndDispatches()
    {
        var panel = new Panel(Streams.Form);
        Client client = panel.Client;
        Check.Equal(client.Surfaces(), """["s"]""");
        client.Write("s", "/size", "[1, 2]");
        Check.Equal(client.Read("s", "/size/1"), "2");
        client.Write("s", "/size", null);
        Check.Equal(client.Read("s", "/size"), null);
        client.Dispatch("s", "ping", """{"n": 1}""");
        Check.Equal((panel.Sent.Single().ActionName, panel.Sent[0].ActionContext), ("ping", """{"n":1}"""));
        Check.Has(client.Metadata("v1.0"), Streams.Basic);
        Check.Has(Check.Fails(Ima2uiStatus.Refused, () => client.Write("absent", "/a", "1")), "absent");
        Check.Fails(Ima2uiStatus.Argument, () => client.Write("s", "/a", "{"));
    }

    public static void AProblemSaysWhereItIs()
    {
        string stream = Streams.Surface("""{"id": "root", "component": "Txet"}""");
        using var client = new Client();
        var problems = new List<Diagnostic>();
        client.OnDiagnostic += problems.Add;
        client.Apply(stream);
        Diagnostic problem = problems.First();
        Check.Equal((problem.Severity, problem.SurfaceId, problem.Line), (DiagnosticSeverity.Error, "s", 1UL));
        Check.Has(problem.Message, "Txet");
        Check.Has(problem.Path, "/components/0");
        Check.Equal(client.Surfaces(), """["s"]""");

        using var strict = new Client(new() { Strict = true });
        strict.Apply(stream);
        Check.Equal(strict.Surfaces(), "[]");
    }

    public static void AWatcherHearsWhoChangedAValue()
    {
        var panel = new Panel(Streams.Form);
        var changes = new List<DataChange>();
        Subscription watch = panel.Client.Watch("s", "/name", changes.Add);
        panel.Client.Apply(Streams.SetName("box"));
        Check.Equal((changes[^1].Author, changes[^1].Value), (ChangeAuthor.Agent, "\"box\""));

        panel.Click("name");
        panel.Press(ViewKey.End);
        panel.View.Text("es");
        panel.Settle();
        Check.That(changes.Any(change => change is { Author: ChangeAuthor.User, Phase: ChangePhase.Begins }));
        panel.Click("save");
        DataChange last = changes[^1];
        Check.Equal((last.Phase, last.Before, last.Value), (ChangePhase.Ends, "\"box\"", "\"boxes\""));

        watch.Dispose();
        changes.Clear();
        panel.Client.Write("s", "/name", "1");
        Check.Equal(changes.Count, 0);
    }

    public static void AnAgentCannotChangeWhatIsReadOnly()
    {
        using var client = new Client();
        client.Apply(Streams.Form);
        using (client.MakeReadOnly("s", "/name")) client.Apply(Streams.SetName("first"));
        Check.Equal(client.Read("s", "/name"), "\"crate\"");
        client.Apply(Streams.SetName("second"));
        Check.Equal(client.Read("s", "/name"), "\"second\"");
    }

    public static void ASavedPanelWorksInANewClient()
    {
        var first = new Panel(Streams.Form + Streams.SetName("kept"));
        string saved = first.Client.Save();
        first.Client.Dispose();
        var second = new Panel(Streams.Form);
        Check.Fails(Ima2uiStatus.Refused, () => second.Client.Restore("{}"));
        second.Client.Restore(saved);
        second.Click("save");
        Check.Equal(second.Sent.Single().ActionContext, """{"to":"kept"}""");
    }

    public static void AClickOnALinkReachesTheHost()
    {
        var opened = new List<string>();
        var panel = new Panel(Streams.Surface("""
            {"id": "label", "component": "Text", "text": "Help"},
            {"id": "root", "component": "Button", "child": "label",
             "action": {"functionCall": {"call": "openUrl", "args": {"url": "http://localhost/help"}}}}
            """), client: new() { OpenUrl = opened.Add });
        panel.Click("root");
        Check.Equal(opened.Single(), "http://localhost/help");
    }

    public static void AnotherThreadPostsWhileFramesAreDrawn()
    {
        var panel = new Panel(Streams.Form);
        Task agent = Task.Run(() =>
        {
            for (int i = 1; i <= 500; ++i) panel.Client.Post(Streams.SetName($"n{i}"));
        });
        while (!agent.IsCompleted) panel.Frame();
        agent.Wait();
        panel.Client.Drain();
        Check.Equal((panel.Client.Read("s", "/name"), panel.Client.Counters.Messages), ("\"n500\"", 501UL));
    }

    public static void PostingDoesNotWaitForAnotherThreadsTurn()
    {
        var panel = new Panel(Streams.Form);
        bool hasPosted = false;
        panel.Client.OnMessage += _ => hasPosted = Task.Run(() => panel.Client.Post(Streams.SetName("x"))).Wait(20_000);
        panel.Client.Dispatch("s", "ping");
        Check.That(hasPosted);
    }

    public static void ACatalogComesFromItsSchema()
    {
        var warnings = new List<Diagnostic>();
        using Catalog catalog = Catalog.FromSchema(Schemas.WithAWarning, warnings.Add);
        Check.Has(warnings.Single().Message, "multipleOf");
        Check.Has(catalog.Schema("v0.9"), "\"Dial\"");
        using var client = new Client(new() { Catalogs = { catalog } });
        client.Apply(Streams.Surface("""{"id": "root", "component": "Dial", "turn": 5}""", "dials"));
        Check.Equal((client.Surfaces(), client.Counters.Errors), ("""["s"]""", 0UL));
        Check.Fails(Ima2uiStatus.Argument, () => catalog.Schema("v7"));
    }

    public static void AHeadlessWindowTestsAnAgentsPanel()
    {
        using var ui = new Headless(new() { Width = 200, Height = 100, Scale = 2 });
        string? heard = null;
        ui.Client.OnMessage += message => heard = message.ActionContext;
        ui.Load(Encoding.UTF8.GetBytes(Streams.Form));
        ui.Finish();
        ui.Step("""{"type": "name", "text": "Ada"}""");
        ui.Step("""{"click": "save"}""");
        ui.Step("""{"expectAction": "rename", "context": {"to": "Ada"}}""");
        Check.Equal(heard, """{"to":"Ada"}""");
        Check.Has(ui.Outbound(), "\"rename\"");
        Check.That(ui.Dump().Contains("TextField") && !ui.Dump().Contains("\"rect\""));
        Check.Has(Check.Fails(Ima2uiStatus.Refused, () => ui.Step("""{"click": "absent"}""")), "absent");

        byte[] png = ui.Png();
        Check.Equal(Encoding.ASCII.GetString(png, 1, 3) + Encoding.ASCII.GetString(png, png.Length - 8, 4), "PNGIEND");
        Check.Equal((png[18] * 256 + png[19], png[22] * 256 + png[23]), (400, 200));

        ui.Load(Streams.Message("deleteSurface", "{}"));
        Check.Has(ui.Problems(), "surfaceId");
    }

    public static void AHeadlessWindowHasItsLocale()
    {
        using var ui = new Headless(new() { Client = new() { Locale = "de-DE" } });
        ui.Load(Streams.Surface("""
            {"id": "root", "component": "Text", "text": {"call": "formatNumber", "args": {"value": 1234.5}}}
            """));
        Check.Has(ui.Dump(), "1.234,5");
    }
}

internal static class Schemas
{
    public const string WithAWarning = """
        {"catalogId": "dials", "components": {"Dial": {"type": "object", "properties": {
          "component": {"const": "Dial"}, "turn": {"type": "number", "multipleOf": 5}}}}}
        """;
}
