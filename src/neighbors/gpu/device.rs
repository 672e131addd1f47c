//! A WebGPU device with the shader on it. Whatever goes wrong here is a `None`, never a panic or a hang.

use std::future::poll_fn;
use std::ops::Deref;
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};

use wgpu::{BufferUsages, ErrorFilter};

pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::ComputePipeline,
    pub is_software: bool,
}

/// Frees its memory when dropped; a browser would wait for its garbage collector.
pub struct Buffer(wgpu::Buffer);

impl Gpu {
    pub async fn open(allow_software: bool) -> Option<Self> {
        // Creating an instance panics where there is no back end at all, as in Node.
        if !cfg!(feature = "vulkan") && !wgpu::util::is_browser_webgpu_supported().await {
            return None;
        }
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = instance.request_adapter(&Default::default()).await.ok()?;
        let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        if is_software && !allow_software {
            return None;
        }
        let modest =
            wgpu::DeviceDescriptor { required_limits: wgpu::Limits::downlevel_defaults(), ..Default::default() };
        let (device, queue) = adapter.request_device(&modest).await.ok()?;
        let compile = || {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &device.create_shader_module(wgpu::include_wgsl!("../../../shaders/top_k.wgsl")),
                entry_point: Some("main"),
                compilation_options: Default::default(),
                cache: None,
            })
        };
        let pipeline = checked(&device, compile).await?;
        Some(Self { device, queue, pipeline, is_software })
    }

    pub fn limits(&self) -> wgpu::Limits {
        self.device.limits()
    }

    /// Runs `work`, which may call the methods below, and fails if the device objected to any of it.
    pub async fn checked<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        checked(&self.device, work).await
    }

    pub fn zeros(&self, bytes: usize, usage: BufferUsages) -> Buffer {
        let size = bytes as u64;
        Buffer(self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        }))
    }

    pub fn upload(&self, bytes: &[u8], usage: BufferUsages) -> Buffer {
        let buffer = self.zeros(bytes.len(), usage | BufferUsages::COPY_DST);
        self.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    /// Starts the shader, then a copy of the first `bytes` of the last binding. [`Self::read`] waits for both.
    pub fn dispatch(&self, bindings: [&Buffer; 5], workgroups: usize, bytes: usize) -> Buffer {
        let resources = (0..).zip(bindings.map(|buffer| buffer.as_entire_binding()));
        let entries: Vec<_> = resources.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let layout = &self.pipeline.get_bind_group_layout(0);
        let group =
            self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(workgroups as u32, 1, 1);
        drop(pass);
        let copy = self.zeros(bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        encoder.copy_buffer_to_buffer(bindings[4], 0, &copy, 0, bytes as u64);
        self.queue.submit([encoder.finish()]);
        copy
    }

    /// A lost device refuses to map a buffer, which is how its loss is seen.
    pub async fn read(&self, copy: &Buffer) -> Option<Vec<u32>> {
        let shared = Arc::new(Mutex::new((None, Waker::noop().clone())));
        let sender = Arc::clone(&shared);
        let request = || {
            copy.map_async(wgpu::MapMode::Read, .., move |result| {
                if let Ok(mut state) = sender.lock() {
                    state.0 = Some(result);
                    state.1.wake_by_ref();
                }
            });
        };
        let requested = self.checked(request).await;
        // A browser polls the device by itself.
        #[cfg(not(target_arch = "wasm32"))]
        self.device.poll(wgpu::PollType::wait_indefinitely()).ok()?;
        let mapped = poll_fn(|context| {
            let Ok(mut state) = shared.lock() else { return Poll::Ready(None) };
            state.1.clone_from(context.waker());
            state.0.take().map_or(Poll::Pending, |result| Poll::Ready(result.ok()))
        });
        requested.and(mapped.await)?;
        let bytes = copy.get_mapped_range(..).ok()?;
        Some(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
    }
}

/// The scopes are closed before the first wait, so that two searches at once cannot interleave them.
async fn checked<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> Option<T> {
    let [outer, middle, inner] = [ErrorFilter::Internal, ErrorFilter::OutOfMemory, ErrorFilter::Validation]
        .map(|filter| device.push_error_scope(filter));
    let result = work();
    for error in [inner.pop(), middle.pop(), outer.pop()] {
        if error.await.is_some() {
            return None;
        }
    }
    Some(result)
}

impl Drop for Gpu {
    fn drop(&mut self) {
        self.device.destroy();
    }
}

impl Deref for Buffer {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.0
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.0.destroy();
    }
}
