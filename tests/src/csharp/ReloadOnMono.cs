using System;
using System.Reflection;

namespace Ima2ui.Tests;

// Unity's editor unloads the scripts' domain, and keeps the library. Only Mono has domains to unload.
internal static class ReloadOnMono
{
    public static void UnloadingADomainDisposesWhatItLeft()
    {
        for (int round = 0; round < 3; ++round)
        {
            AppDomain scripts = AppDomain.CreateDomain("scripts");
            Check.Equal(scripts.ExecuteAssembly(typeof(Program).Assembly.Location, [nameof(LeaveAPanelOpen)]), 0);
            var handle = (IntPtr)scripts.GetData("view")!;
            Check.Equal(Use(handle), Ima2uiStatus.Ok);
            AppDomain.Unload(scripts);
            Check.Equal(Use(handle), Ima2uiStatus.Handle);
        }
    }

    internal static int LeaveAPanelOpen()
    {
        var panel = new Panel(Streams.Form);
        panel.Click("save");
        PropertyInfo handle =
            typeof(Ima2uiObject).GetProperty("Handle", BindingFlags.Instance | BindingFlags.NonPublic)!;
        AppDomain.CurrentDomain.SetData("view", handle.GetValue(panel.View));
        return panel.Sent.Count == 1 ? 0 : 1;
    }

    private static Ima2uiStatus Use(IntPtr view) => (Ima2uiStatus)typeof(Client).Assembly.GetType("Ima2ui.Native")!
        .GetMethod("ima2ui_view_mouse_leave")!.Invoke(null, [view])!;
}
