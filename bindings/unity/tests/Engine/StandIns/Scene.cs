using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    /// <summary>Plays frames, and sends components the messages that Unity would.</summary>
    internal static class Scene
    {
        public static readonly List<Component> Components = new();
        public static readonly List<Object> Doomed = new();

        public static void Play(float seconds)
        {
            (Time.deltaTime, Time.frameCount) = (seconds, Time.frameCount + 1);
            Graphics.Drawn.Clear();
            MonoBehaviour[] scripts = Components.OfType<MonoBehaviour>()
                .OrderBy(script => script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0).ToArray();
            foreach (string message in new[] { "Start", "Update", "LateUpdate" })
            {
                foreach (MonoBehaviour script in scripts.Where(script => script.isActiveAndEnabled && (message != "Start" || !script.HasStarted)))
                {
                    script.HasStarted = true;
                    Send(script, message);
                }
                if (message != "Start")
                {
                    Doomed.ToList().ForEach(Object.DestroyImmediate);
                    Doomed.Clear();
                }
            }
            Components.OfType<Tilemaps.TilemapCollider2D>().ToList().ForEach(collider => collider.FollowTiles());
        }

        /// <summary>Leaves Play and enters it again with no domain or scene reload, so every field keeps its value.</summary>
        public static void PlayAgain()
        {
            List<MonoBehaviour> scripts = Components.OfType<MonoBehaviour>().ToList();
            foreach (string message in new[] { "OnDisable", "OnDestroy", "OnEnable" })
            {
                scripts.ForEach(script => Send(script, message));
            }
            scripts.ForEach(script => script.HasStarted = false);
        }

        public static void Clear()
        {
            Components.ToList().ForEach(Object.DestroyImmediate);
            SystemInfo.supportsInstancing = true;
            Debug.Warnings.Clear();
        }

        /// <summary>Unity finds a private method in a base class too.</summary>
        public static void Send(Component component, string message)
        {
            for (Type type = component.GetType(); type != null; type = type.BaseType)
            {
                if (type.GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.DeclaredOnly) is MethodInfo method)
                {
                    ((Action)method.CreateDelegate(typeof(Action), component))();
                    return;
                }
            }
        }
    }

    /// <summary>One that has been destroyed equals null.</summary>
    public class Object
    {
        private bool isDestroyed;

        public virtual string name { get; set; } = "";

        public static bool operator ==(Object x, Object y) => ReferenceEquals(x?.isDestroyed == false ? x : null, y?.isDestroyed == false ? y : null);
        public static bool operator !=(Object x, Object y) => !(x == y);
        public static implicit operator bool(Object exists) => exists != null;
        public override bool Equals(object obj) => ReferenceEquals(this, obj);
        public override int GetHashCode() => System.Runtime.CompilerServices.RuntimeHelpers.GetHashCode(this);

        public static T FindAnyObjectByType<T>() where T : Object => Scene.Components.OfType<T>().FirstOrDefault();

        public static void Destroy(Object obj) => Scene.Doomed.Add(obj);

        public static void DestroyImmediate(Object obj)
        {
            Scene.Components.Where(component => ReferenceEquals(component.gameObject, obj)).ToList().ForEach(DestroyImmediate);
            if (obj is Component component && Scene.Components.Remove(component))
            {
                (component as Behaviour)?.SetEnabled(false);
                Scene.Send(component, "OnDestroy");
            }
            obj.isDestroyed = true;
        }
    }

    public enum PrimitiveType { Sphere }

    public sealed class GameObject : Object
    {
        public GameObject(string name = "GameObject")
        {
            this.name = name;
            transform = AddComponent<Transform>();
        }

        public Transform transform { get; }
        public int layer { get; set; }
        public bool activeInHierarchy => this != null;

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var primitive = new GameObject();
            primitive.AddComponent<MeshFilter>();
            primitive.AddComponent<MeshRenderer>();
            return primitive;
        }

        public T AddComponent<T>() where T : Component, new()
        {
            var component = new T { gameObject = this };
            Scene.Components.Add(component);
            Scene.Send(component, "OnEnable");
            return component;
        }

        public T GetComponent<T>()
        {
            foreach (Component component in Scene.Components)
            {
                if (component.gameObject == this && component is T found)
                {
                    return found;
                }
            }
            return default;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public override string name => gameObject.name;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
        public T GetComponentInParent<T>() => GetComponent<T>() ?? (transform.parent is null ? default : transform.parent.GetComponentInParent<T>());
        public T[] GetComponentsInChildren<T>(bool includeInactive) => Scene.Components.Where(component => component.transform.IsChildOf(transform)).OfType<T>().ToArray();
    }

    public class Behaviour : Component
    {
        private bool isEnabled = true;

        public bool enabled { get => isEnabled; set => SetEnabled(value); }
        public bool isActiveAndEnabled => isEnabled && this != null;

        internal void SetEnabled(bool value)
        {
            if (isEnabled != value)
            {
                isEnabled = value;
                Scene.Send(this, value ? "OnEnable" : "OnDisable");
            }
        }
    }

    public class MonoBehaviour : Behaviour
    {
        internal bool HasStarted { get; set; }
    }

    public sealed class Transform : Component
    {
        public Transform parent { get; private set; }
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; } = Quaternion.identity;
        public Vector3 localScale { get; set; } = Vector3.one;
        public Quaternion rotation => parent is null ? localRotation : parent.rotation * localRotation;
        public Vector3 up => rotation * Vector3.up;

        public Vector3 position
        {
            get => parent?.TransformPoint(localPosition) ?? localPosition;
            set => localPosition = parent?.InverseTransformPoint(value) ?? value;
        }

        public void SetParent(Transform parent, bool worldPositionStays) =>
            this.parent = worldPositionStays ? throw new NotSupportedException() : parent;

        public bool IsChildOf(Transform parent) => this == parent || this.parent?.IsChildOf(parent) == true;
        public Vector3 TransformPoint(Vector3 position) => this.position + TransformVector(position);
        public Vector3 InverseTransformPoint(Vector3 position) => InverseTransformVector(position - this.position);

        public Vector3 TransformVector(Vector3 vector)
        {
            Vector3 inParent = localRotation * Vector3.Scale(localScale, vector);
            return parent?.TransformVector(inParent) ?? inParent;
        }

        public Vector3 InverseTransformVector(Vector3 vector) =>
            new((Quaternion.Inverse(localRotation) * (parent?.InverseTransformVector(vector) ?? vector)).AsPlain / localScale.AsPlain);
    }

    public static class Debug
    {
        internal static readonly List<object> Warnings = new();

        public static void LogWarning(object message, Object context) => Warnings.Add(message);
        public static void LogError(object message) => throw new InvalidOperationException($"{message}");
    }

    public static class Time
    {
        public static float time { get; internal set; }
        public static float deltaTime { get; internal set; }
        public static int frameCount { get; internal set; }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();

    public sealed class UnityEvent
    {
        private UnityAction listeners;

        public void AddListener(UnityAction call) => listeners += call;
        public void Invoke() => listeners?.Invoke();
    }
}
