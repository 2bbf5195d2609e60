namespace Genie.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;

    sealed class JsonObject : Dictionary<string, object>
    {
        public JsonObject With(string key, object value)
        {
            this[key] = value;
            return this;
        }
    }

    /// <summary>A part of a JSON document. Asking it for what it is not throws a FormatException that names the part.</summary>
    readonly struct JsonValue
    {
        /// <summary>A JsonObject, a list of objects, a string, a double, a bool or null.</summary>
        public readonly object Raw;
        public readonly string Path;

        public JsonValue(object raw, string path) => (Raw, Path) = (raw, path);

        public bool IsMissing => Raw == null;

        public JsonObject Fields => Raw as JsonObject ?? throw Wrong("an object");

        public JsonValue this[string key] => new JsonValue(Fields.TryGetValue(key, out object field) ? field : null, Path + "." + key);

        List<object> List => Raw as List<object> ?? throw Wrong("a list");

        public JsonValue[] Items
        {
            get
            {
                string path = Path;
                return List.Select((item, i) => new JsonValue(item, $"{path}[{i}]")).ToArray();
            }
        }

        public JsonValue[] SomeItems => List.Count > 0 ? Items : throw Wrong("a list that is not empty");

        public double[] Numbers => List.TrueForAll(item => item is double) ? List.Cast<double>().ToArray() : throw Wrong("a list of numbers");

        public string Text => Raw as string ?? throw Wrong("text");

        public bool Flag => Raw as bool? ?? throw Wrong("true or false");

        public double Number => Raw as double? ?? throw Wrong("a number");

        public double Within(double low, double high) => Number >= low && Number <= high ? Number : throw Wrong($"from {low} to {high}");

        /// <summary>A whole number that is not negative.</summary>
        public int Whole => Within(0, int.MaxValue) % 1 == 0 ? (int)Number : throw Wrong("a whole number");

        /// <summary>64 bits, written as a string of digits.</summary>
        public ulong Word => ulong.TryParse(Text, NumberStyles.None, CultureInfo.InvariantCulture, out ulong word) ? word : throw Wrong("a string of digits");

        public FormatException Wrong(string wanted) => new FormatException(IsMissing ? $"{Path} is missing." : $"{Path} must be {wanted}.");
    }
}
