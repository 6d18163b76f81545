using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;

namespace Ima2ui.Tests;

internal static class FunctionTests
{
    private static readonly string AgentCalls = Streams.Message("callRendererFunction", """
        {"functionCallId": "c", "callFunction": {"call": "bake", "catalogId": "game", "args": {"what": "lights"}}}
        """);

    public static void ABindingShowsAnImmediateResult()
    {
        using Catalog catalog = CatalogWith(
            Bake(call => call.Return(call.Arguments.Contains("crate") ? "\"hot\"" : "0"), FunctionTraits.Immediate));
        using var ui = new Headless(new() { Client = new() { Catalogs = { catalog } } });
        ui.Load(Streams.Surface("""
            {"id": "root", "component": "Text", "text": {"call": "bake", "args": {"what": {"path": "/name"}}}}
            """, "game"));
        Check.Has(ui.Dump(), "\"hot\"");
        Check.Has(catalog.Schema("v1.0"), "Bakes something.");
    }

    public static void AClickCallsTheHost()
    {
        var calls = new List<HostCall>();
        var panel = new Panel(Streams.Surface("""
            {"id": "label", "component": "Text", "text": "Bake"},
            {"id": "root", "component": "Button", "child": "label",
             "action": {"functionCall": {"call": "bake", "args": {"what": {"path": "/name"}}}}}
            """, "game"), client: new() { Catalogs = { CatalogWith(Bake(calls.Add)) } });
        panel.Click("root");
        Check.Equal((calls.Single().SurfaceId, calls[0].Arguments), ("s", """{"what":"crate"}"""));
        Check.That(!calls[0].Return("1"));
    }

    public static void AnotherThreadAnswersLater()
    {
        HostCall? kept = null;
        Client client = ClientWith(Bake(call => (kept = call).AnswerLater()), out List<string> sent);
        client.Apply(AgentCalls);
        Panel.CollectGarbage();
        client.Drain();
        Check.Equal((kept!.Arguments, sent.Count), ("""{"what":"lights"}""", 0));
        Check.Fails(Ima2uiStatus.Argument, () => kept.Return("not JSON"));
        Check.That(Task.Run(() => kept.Return("\"baked\"")).Result);
        Check.That(!kept.Return("\"again\""));
        kept.Dispose();
        client.Drain();
        Check.Has(sent.Single(), "\"baked\"");
    }

    public static void ACallThatFailsOrIsDisposedTellsTheAgent()
    {
        ClientWith(Bake(call => call.Fail("The oven is cold.")), out List<string> sent).Answer();
        Check.Has(sent.Single(), "The oven is cold.");
        ClientWith(Bake(call => call.Dispose()), out sent).Answer();
        Check.Has(sent.Single(), "no answer");
    }

    public static void AFunctionThatThrowsFailsItsCallAndKeepsItsWordsFromTheAgent()
    {
        Client client = ClientWith(Bake(_ => throw new HostException("private")), out List<string> sent);
        Check.Equal(Check.Throws<HostException>(() => client.Apply(AgentCalls)).Message, "private");
        client.Drain();
        Check.Has(sent.Single(), "threw an exception");
        Check.That(!sent[0].Contains("private"));
    }

    public static void DisposingTheClientCancelsItsCalls()
    {
        HostCall? kept = null, cancelled = null;
        HostFunction function = Bake(call => (kept = call).AnswerLater());
        function.OnCancel = call => cancelled = call;
        Client client = ClientWith(function, out _);
        client.Apply(AgentCalls);
        client.Dispose();
        Check.That(kept is not null && kept == cancelled && !kept.Return("1"));
    }

    public static void ACallWaitsForTheUsersApproval()
    {
        int runs = 0;
        HostFunction function = Bake(_ => ++runs, FunctionTraits.AgentMayCall | FunctionTraits.NeedsApproval);
        Client client = ClientWith(function, out _);
        ulong Ask()
        {
            client.Apply(AgentCalls);
            return ulong.Parse(Regex.Match(client.Approvals(), @"""id"":(\d+)").Groups[1].Value,
                CultureInfo.InvariantCulture);
        }
        client.Deny(Ask());
        client.Drain();
        Check.Equal(runs, 0);
        client.Allow(Ask());
        client.Drain();
        Check.Equal((runs, client.Approvals()), (1, "[]"));
    }

    public static void AFunctionLivesAsLongAsItsLastClient()
    {
        Client client = ClientWithAFunctionThatHolds(out WeakReference held, out List<string> sent);
        Panel.CollectGarbage();
        client.Answer();
        Check.Has(sent.Single(), "\"held\"");
        client.Dispose();
        Panel.CollectGarbage();
        Check.That(!held.IsAlive);
    }

    // On a thread of its own, because Mono takes whatever is left on a stack for a reference.
    private static Client ClientWithAFunctionThatHolds(out WeakReference held, out List<string> sent)
    {
        (Client Client, WeakReference Held, List<string> Sent) made = default;
        var thread = new Thread(() =>
        {
            string[] answer = ["\"held\""];
            made = (ClientWith(Bake(call => call.Return(answer[0])), out List<string> list), new(answer), list);
        });
        thread.Start();
        thread.Join();
        (held, sent) = (made.Held!, made.Sent!);
        return made.Client!;
    }

    private static void Answer(this Client client)
    {
        client.Apply(AgentCalls);
        client.Drain();
    }

    private static HostFunction Bake(Action<HostCall> run, FunctionTraits traits = FunctionTraits.AgentMayCall) =>
        new("bake", run)
        {
            Traits = traits,
            Description = "Bakes something.",
            Parameters = """{"type": "object", "properties": {"what": {"type": "string"}}}""",
            Returns = "string",
        };

    // The function is in the base of the catalog that comes out, and that base is disposed.
    private static Catalog CatalogWith(HostFunction function)
    {
        using var basic = new Catalog(BuiltInCatalog.Basic);
        using Catalog start = basic.Extend("start");
        start.AddFunction(function);
        return start.Extend("game");
    }

    private static Client ClientWith(HostFunction function, out List<string> sent)
    {
        using Catalog catalog = CatalogWith(function);
        var client = new Client(new() { Catalogs = { catalog } });
        List<string> list = sent = [];
        client.OnMessage += message => list.Add(message.Json);
        return client;
    }
}
