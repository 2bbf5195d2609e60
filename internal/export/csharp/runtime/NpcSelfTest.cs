namespace Genie
{
    using System;
    using Internal;

    /// <summary>Checks this build against answers that the lab computed. Run it once on each platform that you ship to.</summary>
    public static class NpcSelfTest
    {
        /// <summary>Returns a sentence on what was checked.</summary>
        /// <exception cref="InvalidOperationException">An answer differs. The message says which.</exception>
        public static string Run() => VectorCheck.Run(string.Concat(VectorData.Pieces));
    }
}
