using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Ima2ui.Tests;

internal static class LifetimeTests
{
    public static void ACallbackCallsBackIn()
    {
        var panel = new Panel(Streams.Form);
        panel.Client.OnMessage += _ => panel.Client.Write("s", "/copy", panel.Client.Read("s", "/name"));
        panel.Click("save");
        Check.Equal(panel.Client.Read("s", "/copy"), "\"crate\"");
    }

    public static void ACallbackThatOnlyReadsCannotWrite()
    {
        Panel? panel = null;
        string? read = null;
        panel = new Panel(Streams.Picture, new()
        {
            GetPicture = _ =>
            {
                read = panel!.Client.Read("s", "/name");
                Check.Fails(Ima2uiStatus.Busy, () => panel.Client.Write("s", "/name", "1"));
                Check.Fails(Ima2uiStatus.Busy, () => panel.View.Frame(10, 10, 1, 0));
                return new ViewPicture { State = PictureState.Loading };
            },
        });
        Check.That(panel.Settle().Vertices.Length > 0);
        Check.Equal(read, "\"crate\"");
    }

    public static void AnActionMayDisposeItsClient()
    {
        var panel = new Panel(Streams.Form);
        Subscription watch = panel.Client.Watch("s", "/name", _ => { });
        panel.Client.OnMessage += _ => panel.Client.Dispose();
        Check.Fails(Ima2uiStatus.Handle, () => panel.Click("save"));
        Check.Equal(panel.Sent.Count, 1);
        Check.That(panel.Client.IsDisposed && panel.View.IsDisposed && watch.IsDisposed);
    }

    public static void AViewThatIsDisposedInItsFrameGivesAnEmptyOne()
    {
        Panel? panel = null;
        panel = new Panel(Streams.Picture, new()
        {
            GetPicture = _ =>
            {
                panel!.View.Dispose();
                return ViewPicture.Ready(1, 1, 1, new byte[4]);
            },
        });
        ViewFrame frame = panel.Frame();
        while (!panel.View.IsDisposed) frame = panel.Frame();
        Check.Equal(frame.Vertices.Length + frame.Commands.Length + frame.TextureUpdates.Length, 0);
    }

    public static void AWatcherMayDisposeItself()
    {
        var panel = new Panel(Streams.Form);
        int heard = 0;
        Subscription? watch = null;
        watch = panel.Client.Watch("s", "/name", _ =>
        {
            ++heard;
            watch!.Dispose();
        });
        panel.Client.Apply(Streams.SetName("a") + Streams.SetName("b"));
        Check.Equal(heard, 1);
    }

    public static void WhatACallbackThrowsComesOutOfTheCallThatCausedIt()
    {
        var panel = new Panel(Streams.Form);
        var first = new HostException("first");
        string? read = null;
        using Subscription thrower = panel.Client.Watch("s", "/name", _ => throw first);
        // A later callback's own calls do not get the exception.
        using Subscription reader = panel.Client.Watch("s", "/name", _ =>
        {
            read = panel.Client.Read("s", "/name");
            throw new HostException("second");
        });
        Check.Equal(Check.Throws<HostException>(() => panel.Client.Write("s", "/name", "1")), first);
        Check.Has(first.StackTrace, nameof(WhatACallbackThrowsComesOutOfTheCallThatCausedIt));
        Check.Equal(read, "1");
        Check.Equal(panel.Client.Read("s", "/name"), "1");
        Check.Throws<HostException>(() => Catalog.FromSchema(Schemas.WithAWarning, _ => throw first));
    }

    public static void AFrameThatThrowsLosesNoTexture()
    {
        bool throws = true;
        var panel = new Panel(Streams.Picture, new()
        {
            GetPicture = _ => throws ? throw new HostException("no picture") : ViewPicture.Ready(1, 8, 8),
        });
        Check.Throws<HostException>(() => panel.Settle());
        throws = false;
        var device = new Device();
        device.Draw(panel.Frame());
        Check.That(device.Triangles > 0 && device.Textures.Count > 0);
    }

    public static void AFrameThatIsOverCannotBeRead()
    {
        var panel = new Panel(Streams.Form);
        ViewFrame old = panel.Settle(), last = panel.Frame();
        Check.Fails(Ima2uiStatus.Handle, () => _ = old.Vertices.Length);
        Check.Fails(Ima2uiStatus.Handle, () => _ = default(ViewFrame).Indices.Length);
        ReadOnlySpan<ViewVertex> kept = last.Vertices;
        ViewVertex[] copy = kept.ToArray();
        panel.Client.Dispose();
        Check.Fails(Ima2uiStatus.Handle, () => _ = last.Commands.Length);
        Check.Fails(Ima2uiStatus.Handle, () => _ = last.TextureUpdates.Length);

        // A span that the host has kept is managed memory, so it survives what takes the view's place.
        new Panel(Streams.Picture).Settle();
        Panel.CollectGarbage();
        Check.That(copy.Length > 0 && kept.ToArray().SequenceEqual(copy));
    }

    public static void WhatIsDisposedOrNullGivesAnError()
    {
        var panel = new Panel(Streams.Form);
        var catalog = new Catalog(BuiltInCatalog.Tools);
        var ui = new Headless();
        ui.Client.Dispose();
        Check.Equal(ui.Client.Surfaces(), "[]");
        Check.Fails(Ima2uiStatus.Argument, () => panel.Client.Watch("s", "/", null!));
        Check.Fails(Ima2uiStatus.Argument, () => catalog.AddFunction(new("f", null!)));
        Check.Fails(Ima2uiStatus.Argument, () => panel.View.Frame(0, 10, 1, 0));
        Check.Fails(Ima2uiStatus.Argument, () => panel.View.Key((ViewKey)1000, true));

        Ima2uiLibrary.DisposeAll();
        panel.View.Dispose();
        Action[] uses =
        [
            () => panel.Client.Post("x"), () => panel.Client.Update(), () => panel.View.MouseMove(0, 0),
            () => panel.View.Frame(10, 10, 1, 0), () => _ = new View(panel.Client), () => _ = new View(null!),
            () => catalog.Extend("x"), () => _ = new Client(new() { Catalogs = { catalog } }),
            () => _ = new Client(new() { Catalogs = { null! } }), () => ui.Dump(), () => ui.Client.Save(),
        ];
        foreach (Action use in uses) Check.Fails(Ima2uiStatus.Handle, use);
    }

    public static void CollectingGarbageBetweenCallsLosesNothing()
    {
        var panel = new Panel(Streams.Form, new() { GetClipboard = () => new string('é', 3) });
        int heard = 0;
        // Nothing here keeps the subscription or its delegate.
        panel.Client.Watch("s", "/name", _ =>
        {
            Panel.CollectGarbage();
            ++heard;
        });
        panel.BeforeFrame = Panel.CollectGarbage;
        panel.Click("name");
        panel.Press(ViewKey.Ctrl, ViewKey.A);
        panel.Press(ViewKey.Ctrl, ViewKey.V);
        panel.Click("save");
        Check.That(heard > 0);
        Check.Equal(panel.Sent.Single().ActionContext, """{"to":"ééé"}""");
    }

    public static void AnotherThreadMayDisposeAClientThatIsBeingDrawnAndPostedTo()
    {
        for (int round = 0; round < 10; ++round)
        {
            var panel = new Panel(Streams.Form);
            using var started = new CountdownEvent(2);
            Task Repeat(Action work) => Task.Run(() =>
            {
                work();
                started.Signal();
                Check.Fails(Ima2uiStatus.Handle, () =>
                {
                    while (true) work();
                });
            });
            var device = new Device();
            Task[] tasks = [Repeat(() => device.Draw(panel.Frame())), Repeat(() => panel.Client.Post(" "))];
            Check.That(started.Wait(20_000));
            panel.Client.Dispose();
            Check.That(Task.WaitAll(tasks, 20_000));
        }
    }
}
