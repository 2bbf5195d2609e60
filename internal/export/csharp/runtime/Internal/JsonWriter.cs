namespace Genie.Internal
{
    using System;
    using System.Collections;
    using System.Globalization;
    using System.Text;

    /// <summary>Writes JSON on one line and in ASCII, the same in every culture. A field that is null is left out.</summary>
    static class JsonWriter
    {
        public static string Write(object value) => Append(new StringBuilder(), value).ToString();

        static StringBuilder Append(StringBuilder json, object value) => value switch
        {
            null => json.Append("null"),
            bool flag => json.Append(flag ? "true" : "false"),
            string text => AppendText(json, text),
            double number => json.Append(Decimals.Format(number)),
            IDictionary fields => AppendFields(json, fields),
            IEnumerable items => AppendItems(json, items),
            _ => json.Append(Convert.ToString(value, CultureInfo.InvariantCulture)), // a whole number
        };

        static StringBuilder AppendFields(StringBuilder json, IDictionary fields)
        {
            int start = json.Append('{').Length;
            foreach (DictionaryEntry field in fields)
            {
                if (field.Value == null) continue;
                if (json.Length > start) json.Append(',');
                if (field.Value is double number && !Decimals.IsFinite(number)) throw new ArgumentException($"{field.Key} is {number}, but must be finite.");
                Append(AppendText(json, (string)field.Key).Append(':'), field.Value);
            }
            return json.Append('}');
        }

        static StringBuilder AppendItems(StringBuilder json, IEnumerable items)
        {
            int start = json.Append('[').Length;
            foreach (object item in items) Append(json.Length > start ? json.Append(',') : json, item);
            return json.Append(']');
        }

        static StringBuilder AppendText(StringBuilder json, string text)
        {
            json.Append('"');
            foreach (char letter in text)
            {
                if (letter == '"' || letter == '\\') json.Append('\\').Append(letter);
                else if (letter >= ' ' && letter <= '~') json.Append(letter);
                else json.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
            }
            return json.Append('"');
        }
    }
}
