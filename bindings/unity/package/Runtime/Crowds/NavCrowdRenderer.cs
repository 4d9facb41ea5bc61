#if UNITY_5_3_OR_NEWER
using UnityEngine;

namespace MoonNavKit
{
    /// <summary>Draws a mesh, by GPU instancing, for each agent of this object's crowd that has no object of its own.</summary>
    [AddComponentMenu("MoonNavKit/Nav Crowd Renderer"), RequireComponent(typeof(NavCrowd))]
    public sealed class NavCrowdRenderer : MonoBehaviour
    {
        // Unity draws at most 511 at once with its default shaders.
        private const int InstancesPerDraw = 500;

        [Tooltip("One unit wide. It is scaled to each agent's diameter.")]
        [SerializeField] private Mesh mesh;

        [Tooltip("With Enable GPU Instancing set.")]
        [SerializeField] private Material material;

        private readonly Matrix4x4[] batch = new Matrix4x4[InstancesPerDraw];

        /// <summary>One unit wide. It is scaled to each agent's diameter.</summary>
        public Mesh Mesh { get => mesh; set => mesh = value; }

        /// <summary>With GPU instancing on.</summary>
        public Material Material { get => material; set => material = value; }

        private void LateUpdate()
        {
            // As on a server that has no graphics.
            if (!SystemInfo.supportsInstancing)
            {
                Log.Warn($"The renderer on '{name}' is now disabled, as this device has no GPU instancing.", this);
                enabled = false;
                return;
            }
            if (mesh == null || material == null || !material.enableInstancing)
            {
                Log.Warn($"The renderer on '{name}' needs a mesh, and a material with Enable GPU Instancing set. It is now disabled.", this);
                enabled = false;
                return;
            }
            CrowdWorld world = GetComponent<NavCrowd>().WorldAsItStands;
            var settings = new RenderParams(material) { layer = gameObject.layer };
            int count = 0;
            for (int i = 0; i < world?.Extent; i++)
            {
                ref CrowdWorld.Body body = ref world.BodyAt(i);
                if (world.Units[i] != default && body.Component is null)
                {
                    batch[count++] = Matrix4x4.TRS(world.PositionOf(i), Quaternion.identity, Vector3.one * (2 * body.Radius));
                }
                if (count == batch.Length || (count > 0 && i == world.Extent - 1))
                {
                    Graphics.RenderMeshInstanced(settings, mesh, 0, batch, count);
                    count = 0;
                }
            }
        }
    }
}
#endif
